// The queue between the library's log and a Python function. It has no lock, so it survives a fork.
#include "binding.h"

#include <stdatomic.h>

struct message {
    struct message *next;
    jk_log_level level;
    char text[];
};

struct log *log_create(PyObject *receiver)
{
    struct log *log = malloc(sizeof *log);
    if (log)
        *log = (struct log){.receiver = Py_NewRef(receiver)};
    else
        PyErr_NoMemory();
    return log;
}

void log_destroy(struct log *log)
{
    if (!log)
        return;
    for (struct message *message; (message = log->newest); free(message))
        log->newest = message->next;
    Py_DECREF(log->receiver);
    free(log);
}

// Without memory the message is lost, which must not fail the work that it is about.
void log_queue(void *log, jk_log_level level, const char *text)
{
    struct message *_Atomic *newest = &((struct log *)log)->newest;
    size_t bytes = strlen(text) + 1;
    struct message *message = malloc(sizeof *message + bytes);
    if (!message)
        return;
    message->level = level;
    memcpy(message->text, text, bytes);
    message->next = *newest;
    while (!atomic_compare_exchange_weak(newest, &message->next, message))
        continue;
}

static struct message *take_oldest_first(struct log *log)
{
    struct message *oldest = NULL, *rest = atomic_exchange(&log->newest, NULL);
    for (struct message *message; (message = rest); oldest = message) {
        rest = message->next;
        message->next = oldest;
    }
    return oldest;
}

void log_deliver(struct log *log)
{
    if (!log->newest)
        return;
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    for (struct message *message, *rest = take_oldest_first(log); (message = rest); free(message)) {
        rest = message->next;
        PyObject *result =
            PyObject_CallFunction(log->receiver, "iy", message->level, message->text);
        if (!result)
            PyErr_WriteUnraisable(log->receiver);
        Py_XDECREF(result);
    }
    PyErr_Restore(type, error, traceback);
}
