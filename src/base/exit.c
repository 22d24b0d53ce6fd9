#include "base/exit.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// glibc's hook for C++'s thread_local objects, whose destructors exit() runs before anything else.
// atexit would serve every thread, but run too late: NVRTC goes on making globals while it loads
// and during its first compile, and those are destroyed first.
int at_thread_exit(void (*run)(void *), void *argument,
                   void *in_library) __asm__("__cxa_thread_atexit_impl");

static atomic_size_t holds;

void exit_hold(void)
{
    holds++;
}

void exit_allow(void)
{
    holds--;
}

static void wait_for_holders(void *)
{
    enum { POLL_US = 1000 };
    while (holds)
        usleep(POLL_US);
}

// A forked child has none of the threads that held it.
static void forget_holders(void)
{
    holds = 0;
}

[[gnu::constructor]] static void watch_for_exit(void)
{
    at_thread_exit(wait_for_holders, NULL, &holds);
    pthread_atfork(NULL, NULL, forget_holders);
}
