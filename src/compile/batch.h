// Compiles many programs at once. Most of a small compile is the compiler starting up, so programs
// are joined into few compiles, which run on several threads.
#pragma once

#include "compile/compiler.h"

struct batch_job {
    struct program program; // With its `dependencies` set, or it is compiled alone.
    jk_status status;       // The outcome, with either
    struct binary *binary;  // a binary for the caller to release,
    char *message;          // or a message for the caller to free (NULL if memory ran out).
};

// Running totals.
struct batch_costs {
    _Atomic uint64_t compiles, compile_ns;
};

// Each job gets the errors, the warnings and the variables that it would have had alone. No two may
// be the same program. It reorders `jobs`, and may change the last error.
void batch_compile(struct compiler *compiler, struct batch_job **jobs, size_t count,
                   struct batch_costs *costs);
