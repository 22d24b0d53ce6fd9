// The end of the process, and forks. NVRTC crashes if the process exits around a compile, and
// Python neither waits for daemon threads nor promises to free every context.
#include "binding.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

// A call may never return, if its kernel does not.
enum { MAX_EXIT_WAIT_MS = 10000 };

// Only the second is counted without the GIL: a daemon thread may never get that back.
static unsigned calls_begun;
static atomic_uint calls_ended;
static struct handle *contexts; // Those that this process made. The GIL guards the list.

PyThreadState *release_gil(void)
{
    calls_begun++;
    return PyEval_SaveThread();
}

void retake_gil(PyThreadState *thread)
{
    calls_ended++;
    PyEval_RestoreThread(thread);
}

void process_add_context(struct handle *context)
{
    context->next = contexts;
    contexts = context;
}

bool process_remove_context(struct handle *context)
{
    struct handle **link = &contexts;
    while (*link && *link != context)
        link = &(*link)->next;
    if (!*link)
        return false;
    *link = context->next;
    return true;
}

// Runs when Python has ended, so no call can begin. Destroying a context waits for its compiles.
static void finish_work(void)
{
    for (int waited_ms = 0; calls_ended != calls_begun && waited_ms < MAX_EXIT_WAIT_MS; waited_ms++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    for (; contexts && calls_ended == calls_begun; contexts = contexts->next)
        jk_context_destroy(contexts->pointer);
}

// The parent's threads do not exist in the child, so it must never wait for them.
static void forget_parents_work(void)
{
    calls_ended = calls_begun;
    contexts = NULL;
}

bool process_watch(void)
{
    if (Py_AtExit(finish_work) == 0 && pthread_atfork(NULL, NULL, forget_parents_work) == 0)
        return true;
    PyErr_SetString(PyExc_ImportError, "cannot register for the exit and forks of the process");
    return false;
}
