// The host's C++ compiler, which turns a program into a shared object for the CPU device. host.c
// finds it, and run.c runs it.
#pragma once

#include "compile/compiler.h"

struct host_compiler {
    struct compiler compiler;
    struct strings command;   // The program's path, and the further words of $CXX.
    struct strings variables; // Its environment, ending in NULL.
    char *temporary_dir;
    char *debug_folder;
    const struct log *log;
};

extern const struct header *const host_builtin_headers[];

jk_status host_run(struct compiler *compiler, const struct program *program,
                   struct binary **binary);

// Folds in the flags that every run gets.
void host_hash_flags(struct hash *identity);
