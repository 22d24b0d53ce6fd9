#include "base/error.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t message_key;

// Set when there was no memory for the message itself.
static thread_local bool message_lost;

static void create_key(void)
{
    pthread_key_create(&message_key, free);
}

static char *current_message(void)
{
    pthread_once(&once, create_key);
    return pthread_getspecific(message_key);
}

char *error_take(void)
{
    char *message = current_message();
    pthread_setspecific(message_key, NULL);
    return message;
}

void error_restore(char *message)
{
    free(current_message());
    message_lost = pthread_setspecific(message_key, message) != 0;
    if (message_lost)
        free(message);
}

void error_set(const char *format, ...)
{
    char *message;
    va_list args;
    va_start(args, format);
    bool formatted = vasprintf(&message, format, args) >= 0;
    va_end(args);

    error_restore(formatted ? message : NULL);
    message_lost |= !formatted;
}

const char *jk_last_error(void)
{
    const char *message = current_message();
    if (message)
        return message;
    return message_lost ? "out of host memory" : "";
}
