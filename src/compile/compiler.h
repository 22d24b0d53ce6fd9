// A compiler for one target: NVRTC for a GPU architecture, or the host's C++ compiler.
#pragma once

#include "base/log.h"
#include "compile/program.h"

struct compiler;

struct compiler_ops {
    // Thread-safe. JK_ERROR_COMPILE leaves just the diagnostics as the message, each starting
    // `name:line:column: error: `.
    jk_status (*run)(struct compiler *compiler, const struct program *program,
                     struct binary **binary);
    // Whether the binary has variables that its code could change between launches.
    bool (*has_state)(const struct binary *binary);
    void (*destroy)(struct compiler *compiler);
};

// Creating one loads nothing and succeeds even if the tool is missing, since a bundle may hold all
// that is needed: `missing` then says why, and `run` fails with that.
struct compiler {
    const struct compiler_ops *ops;
    char *target;  // "sm_90", or "cpu".
    char *path;    // Of the tool, or NULL.
    char *missing; // What was not found and where it was sought, or NULL.

    // Covers the tool's build, the target, the default options and the built-in headers.
    struct hash identity;

    // Headers are sought in the environment's, then in these lists (which end in NULL), then for a
    // quoted name beside the file that includes it, then in the include folders, then in these.
    const struct header *const *builtin_headers;
    struct strings system_dirs;

    // Runs may go through a part of the tool one at a time. This many small programs would add as
    // much to a run as one such turn does. At most 4.
    size_t programs_per_turn;
};

// The number in "sm_90", "sm_90a" or "sm_100f"; 0 for any other target.
int architecture_number(const char *target);

struct nvrtc_settings {
    const char *path;         // A library, a folder or a toolkit; NULL to search.
    const char *architecture; // "sm_90". Refused if it is malformed.
    int driver_version;       // As cuDriverGetVersion gives it, or 0 if there is no driver.
    const struct log *log;    // Outlives the compiler.
};

jk_status nvrtc_compiler_create(const struct nvrtc_settings *settings, struct compiler **compiler);
jk_status host_compiler_create(const struct log *log, struct compiler **compiler);
