// Binaries that were compiled ahead of time, in one file. docs/bundles.md gives the format.
#pragma once

#include "base/table.h"
#include "cache/manifest.h"

#define BUNDLE_MAX_BYTES ((size_t)4 << 30)

// A zeroed one is empty.
struct bundle_writer {
    struct text binaries, programs;
    size_t binary_count, program_count;
    struct table binary_numbers; // Programs that were compiled together share their binary.
};

// `manifest` lists the files that the binary was compiled from.
void bundle_writer_add(struct bundle_writer *writer, const struct program *program,
                       const char *target, const struct binary *binary,
                       const struct manifest *manifest);

// Writes the bundle to `file`, and fails if any addition ran out of memory.
jk_status bundle_writer_finish(const struct bundle_writer *writer, struct text *file);
void bundle_writer_free(struct bundle_writer *writer);

// A program of a bundle.
struct baked {
    struct hash identity;
    int fitness; // For the target that the bundle was opened for. Higher is better.
    struct binary *binary;
    struct hash *headers; // Sorted fingerprints of the header files that it was compiled from.
    size_t header_count;
};

// What a bundle has for one target. Immutable once open.
struct bundle {
    ARRAY_OF(struct baked) programs; // By identity.
    char *targets;                   // All that the file has, for messages: "sm_80, sm_90".
};

// Checks the whole file, which `name` names in messages, and copies what `target` can run. The
// caller closes the bundle whatever the outcome.
jk_status bundle_open(struct reader file, const char *name, const char *target,
                      struct bundle *bundle);
void bundle_close(struct bundle *bundle);

// The best binary for the target, or NULL.
const struct baked *bundle_find(const struct bundle *bundle, struct hash identity);

// The first file of `manifest` that the program was not compiled from, or NULL.
const char *baked_foreign_header(const struct baked *baked, const struct manifest *manifest);
