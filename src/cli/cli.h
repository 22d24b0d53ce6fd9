// What the subcommands of `jitkiln` share.
#pragma once

#include <getopt.h>

#include "base/text.h"
#include "compile/compiler.h"

// A subcommand's argv starts with its own name. JK_ERROR_ARGUMENT is a mistake in the command line.
struct command {
    const char *name, *summary, *help;
    jk_status (*run)(int argc, char **argv);
};

extern const struct command bake_command, cache_command, compile_command, info_command;

// Returns the next option's letter, as getopt_long does. At the end, or after a mistake, which goes
// to `*status`, it returns 0.
int next_option(int argc, char **argv, const char *letters, const struct option *names,
                jk_status *status);

// Appends a folder, made absolute.
jk_status add_folder(struct strings *dirs, const char *dir);

// The compiler for "sm_90" or "cpu", which the caller destroys. Fails if its tool is missing.
jk_status open_compiler(const char *target, struct compiler **compiler);

// Refuses an output that is one of the inputs.
jk_status check_output(const char *output, char *const *inputs, int input_count);

// Replaces a regular file in one step. "-" is standard output.
jk_status write_output(const char *path, const void *bytes, size_t count);

// For "%d program%s".
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
