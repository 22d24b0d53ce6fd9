// A file of the programs that runs have needed, for `jitkiln bake`.
//
// It is a run of frames that only grows, each added by one write, so processes can share it without
// a lock. A frame holds a program, or the context that later programs name by its checksum.
#pragma once

#include "base/table.h"
#include "cache/wire.h"

enum { RECORD_MAX_BYTES = 1 << 30 };

struct recorder;

// Makes the file if need be. One that is not a record is refused and left alone.
jk_status recorder_create(const char *path, struct recorder **recorder);
void recorder_destroy(struct recorder *recorder);

// Adds the program unless the file has it. Thread-safe.
jk_status recorder_add(struct recorder *recorder, const struct program *program, bool was_needed);

struct recorded {
    struct program program;
    bool was_needed; // Otherwise it is only a faster form of another, and was never compiled.
};

// The programs of some records. A zeroed one is empty.
struct record {
    ARRAY_OF(struct recorded) programs; // Of those with one identity, the one added last.
    ARRAY_OF(struct recorded_context *) contexts;
    ARRAY_OF(struct strings) lists; // The units and instances of modules.
    size_t damaged_count; // Stretches that could not be read, as a killed process can leave.
    size_t foreign_count; // Programs left out because another release generated their text.
    struct table by_checksum, by_identity;
};

// Adds the programs in `file`, which must outlive the record. They search `first_dirs` for headers
// before the folders that were recorded.
jk_status record_parse(struct record *record, struct reader file, const char *path,
                       const struct strings *first_dirs);
void record_free(struct record *record);
