// Loops and kernels of the library's own, which a context makes when it first needs them.
#pragma once

#include <pthread.h>

#include <jitkiln.h>

// Define one statically; its address is its identity.
struct library_routine {
    const char *name;
    const char *header; // A built-in one to include ahead of the user's code, or NULL.
    const char *params;
    const char *index; // NULL for a kernel.
    const char *body;
};

struct library {
    pthread_mutex_t lock; // For adding a routine, and for the workspaces.
    struct library_entry *_Atomic entries;
    struct workspace *workspaces; // The algorithms'.
};

// The context owns the result. It is compiled without the context's code unless an argument's type
// needs that, so adding code neither slows it nor makes it compile again.
jk_status library_loop(jk_context *context, const struct library_routine *routine, jk_for **loop);
jk_status library_kernel(jk_context *context, const struct library_routine *routine,
                         jk_kernel **kernel);

// Runs a library loop over [0, n).
jk_status library_run(jk_context *context, const struct library_routine *routine, int64_t n,
                      const jk_arg *args, size_t count);

void library_free(struct library *library);
void workspaces_free(struct workspace *first);
