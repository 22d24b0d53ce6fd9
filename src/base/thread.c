#include "base/thread.h"

#include <sched.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "base/error.h"

// Only the pages that are touched cost memory.
enum { STACK_BYTES = 256 << 20 };

jk_status thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    int error = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &callers, NULL);

    pthread_attr_destroy(&attributes);
    return error ? fail(JK_ERROR_MEMORY, "cannot start a thread: %s", strerror(error)) : JK_OK;
}

int processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

uint64_t monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
