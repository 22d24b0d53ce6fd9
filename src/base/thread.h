// Threads of the library's own.
#pragma once

#include <pthread.h>

#include <jitkiln.h>

// Starts a thread with a stack deep enough for a compiler, and with every signal blocked so that
// the host program's signals are never delivered to it.
jk_status thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

// The processors that this process may run on.
int processor_count(void);

uint64_t monotonic_ns(void);
