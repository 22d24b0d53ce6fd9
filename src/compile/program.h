// What goes into a compiler, and what comes out.
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/refs.h"
#include "base/text.h"

// The file name under which generated lines are compiled. No diagnostic may point at it.
#define GENERATED_NAME "<jitkiln>"

// Adds the directive that makes diagnostics call the lines after it `name`.
void add_line_directive(struct text *source, const char *name);

// A header that exists only in memory.
struct header {
    const char *name;
    const char *text;
};

// The part of a program that its context supplies.
struct environment {
    ARRAY_OF(struct header) headers; // The user's. They hide built-in headers and files.
    struct strings include_dirs;     // Absolute, in search order. They need not exist.
    struct strings options;          // The user's, in NVRTC's spelling, one to a string.
    bool debug;                      // Compile with line information, and keep the source on disk.
    struct hash hash;                // Of all the above.
};

// One translation unit: `shared`, then `own`. Both are self-contained runs of whole lines. Every
// name that `own` defines is unique to it, so the `own` texts of programs with equal environments
// and equal `shared` can be joined into one program.
struct program {
    const char *name; // For messages: "saxpy".
    const struct environment *environment;
    const char *shared; // Built-in includes, then the context's includes, code and constants.
    const char *own;
    bool batchable; // `own` has no directives or state that would leak into a neighbour.
    bool is_batch;  // `own` is that of several programs, joined.

    // A module has these, and the program only borrows them. `own` is then its units joined, which
    // are compiled apart and linked. The instances are expressions for kernels of the first.
    struct strings units, instances;

    // Names the program by what the user wrote, leaving out generated text, include folders and
    // files, so that it is the same on every machine and in every release. Bundles are keyed by it.
    struct hash identity;

    // Covers the header files that it reads and the paths searched in vain, so it is equal for
    // programs that read the same files. The cache sets it for the compiler; zero means unknown.
    struct hash dependencies;
};

// Immutable once made, and shared by reference.
struct binary {
    atomic_size_t refs;
    char *code; // A cubin or a shared object.
    size_t code_bytes;
    char *ptx;       // "" from the host compiler.
    char *warnings;  // As shown to the user; "" if there were none.
    char *directory; // Of a module, as compile/directory.h has it; otherwise "".
    // The `dependencies` of its program. A baked binary, whose files are not known, has
    // BAKED_FILES.
    struct hash dependencies;
};

#define BAKED_FILES ((struct hash){1, 1})

// These copy their arguments into one allocation, with a zero byte after the code.
// NULL if there is no memory.
struct binary *binary_create(const void *code, size_t code_bytes, const char *ptx,
                             const char *warnings);
struct binary *binary_create_listed(const void *code, size_t code_bytes, const char *ptx,
                                    const char *warnings, const char *directory);
struct binary *binary_retain(struct binary *binary);
void binary_release(struct binary *binary);

// For two binaries whose programs include the same names: whether they may have read other text.
bool binary_files_may_differ(const struct binary *left, const struct binary *right);
