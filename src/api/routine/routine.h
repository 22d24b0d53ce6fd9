// What loops and kernels share. A routine has a variant for each combination of argument types and
// each generation of the context's code; a variant has a build for each plan. Finding a build that
// exists takes no lock.
#pragma once

#include <semaphore.h>
#include <sys/param.h>

#include "api/routine/geometry.h"
#include "api/routine/image.h"
#include "shape/facts.h"
#include "source/unit.h"

struct build {
    struct build *next;
    struct plan plan;
    struct image *image;        // NULL if this plan could not be built.
    const struct build *origin; // The build whose program this one is part of; often itself.
    struct device_function function;
    char *entry;
    struct warm_layout *warm_layout; // Or NULL.
    struct occupancy_memo occupancy;
};

struct variant {
    struct variant *_Atomic next;
    struct variant *next_retired;
    struct routine *routine;
    struct snapshot *snapshot;
    uint64_t generation;
    size_t param_count; // Of the entry point.
    size_t span_count;

    sem_t gate; // Taken to add a build. Not a mutex, since another thread may finish the job.
    struct build *_Atomic builds;
    struct build *_Atomic plain;
    struct facts *_Atomic facts; // These two are a loop's, once a launch may take another shape.
    struct choices *_Atomic choices;
    atomic_bool guess_failed;

    const struct type *types[];
};

struct routine {
    atomic_size_t refs;
    jk_context *context;
    char *name, *body;
    struct strings names; // The indices, then the parameters.
    size_t index_count;
    struct launch_names launch_names;
    const struct library_routine *library; // If the library made it.
    struct module_kernel *module_kernel;   // If it was looked up in a module.

    pthread_mutex_t lock; // For changing the lists, and the name.
    struct variant *_Atomic variants;
    struct variant *retired; // Out of date, and freed once no other call can be using them.
    atomic_size_t calls;
    atomic_bool has_warm_builds;
};

// Makes the first `struct_bytes` of a loop or kernel, which start with its routine. `index` is NULL
// for a kernel.
jk_status routine_create(jk_context *context, size_t struct_bytes, const char *params,
                         const char *index, const char *body, struct routine **routine);
void routine_release(struct routine *routine);
jk_status routine_set_name(struct routine *routine, const char *name);

static inline size_t routine_param_count(const struct routine *routine)
{
    return routine->names.count - routine->index_count;
}

// The entry point's parameters ahead of the arguments: a loop's range, and its box.
static inline size_t routine_leading_params(const struct routine *routine)
{
    return MIN(routine->index_count, 2);
}

static inline const char *routine_noun(const struct routine *routine)
{
    return routine->index_count ? "loop" : "kernel";
}

// The first from `variant` on that is no older than `generation`, and whose first `count` types are
// these.
static inline struct variant *variant_seek(struct variant *variant, uint64_t generation,
                                           const struct type *const *types, size_t count)
{
    for (; variant; variant = variant->next) {
        size_t same = 0;
        while (same < count && variant->types[same] == types[same])
            same++;
        if (same == count && variant->generation >= generation)
            break;
    }
    return variant;
}

// For a call that has been counted, and has found no variant.
[[gnu::cold]] jk_status routine_add_variant(struct routine *routine,
                                            const struct type *const *types, size_t param_count,
                                            struct variant **variant);

static inline void routine_end(struct routine *routine)
{
    atomic_fetch_sub_explicit(&routine->calls, 1, memory_order_release);
}

// Puts the argument's number and name before the last error.
jk_status routine_fail_argument(const struct routine *routine, size_t position, jk_status status);

// ---- build.c ----

// A build that has been asked for.
struct order {
    struct variant *variant;
    struct plan plan;
    struct unit_text unit;
    struct program program;
    // Retained, or NULL. Delivery uses it if it holds the binary, and leaves here the one it used.
    struct image *image;
};

jk_status order_create(struct variant *variant, const struct plan *plan, struct order *order);
void order_free(struct order *order);

// Adds the build, given the outcome of obtaining its binary. The caller holds the variant's gate.
// Only a failure of the plain shape is an error: after any other there is a simpler one to try.
jk_status order_deliver(struct order *order, jk_status status, struct binary *binary);

// Gives a variant its plain build, from an image that has been loaded already.
jk_status variant_adopt(struct variant *variant, struct image *image, const char *entry);

struct build *variant_find(const struct variant *variant, const struct plan *plan);

void variant_take_gate(struct variant *variant);

// Takes the gate, makes the build unless another thread just has, and lets the gate go.
jk_status variant_build(struct variant *variant, const struct plan *plan);

jk_status variant_source(struct variant *variant, const struct plan *plan, char **source);
void build_destroy(struct build *build);
