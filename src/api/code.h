// What a context adds to every program, and frozen copies of it to build from.
#pragma once

#include <pthread.h>

#include "base/table.h"
#include "compile/program.h"
#include "source/shared.h"

// The context's code at one moment. Immutable, so a build needs no lock.
struct snapshot {
    atomic_size_t refs;
    uint64_t generation;
    struct environment environment;
    struct declarations declarations;
    size_t constant_count;
    struct hash identity; // Of what the user wrote. See struct program.
};

struct code {
    pthread_mutex_t lock;
    _Atomic uint64_t generation; // Rises with every change.
    _Atomic uint64_t revision;   // Rises with those that can alter a type that is already known.
    struct environment environment;
    struct table header_numbers; // By name, from 1.
    ARRAY_OF(struct block) blocks;
    struct table ever_included; // Names. It spares a new one the search of the blocks.
    size_t code_blocks_added;
    struct snapshot *latest; // NULL until a build needs it.
    struct snapshot *bare;   // Likewise. It has the options and nothing else, and so never ages.
};

void code_free(struct code *code);

// Only while the context is being made.
jk_status code_add_option(jk_context *context, const char *option);

jk_status code_declare_constant(jk_context *context, const char *name, const struct type *type);

// The caller releases the snapshot.
jk_status code_snapshot(jk_context *context, bool bare, struct snapshot **snapshot);
void snapshot_release(struct snapshot *snapshot);

// Completes a program whose name, own half and own identity are set. `needs` and `header` are as
// for shared_assemble. The caller frees `program->shared`.
jk_status snapshot_program(const struct snapshot *snapshot, unsigned needs, const char *header,
                           struct program *program);

// Frees what an environment holds.
void environment_free(struct environment *environment);
