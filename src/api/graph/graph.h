// Graphs. graph.c records them; replay.c changes and launches them.
#pragma once

#include "api/graph/step.h"

// A step's parameter, which jk_graph_set can find by name.
struct slot {
    const char *name;
    size_t step, position;
};

struct jk_graph {
    jk_context *context;
    pthread_mutex_t lock; // Guards the rest.
    ARRAY_OF(struct step *) steps;

    // Set when the recording ends.
    bool is_ready;
    ARRAY_OF(struct slot) slots;         // By name, and then by step.
    ARRAY_OF(struct storage *) storages; // What the steps use, each once.
    ARRAY_OF(struct image *) images;
    bool reads_constants;
    struct device_graph *native; // NULL if the steps are replayed one by one.
    struct step *stale;          // The first of those whose nodes are out of date.
};

static inline int slot_order(const struct slot *left, const struct slot *right)
{
    int order = strcmp(left->name, right->name);
    return order ? order : (left->step > right->step) - (left->step < right->step);
}

jk_status graph_add_launch(jk_graph *graph, const struct launch *launch, const jk_arg *args);

// `vectors` are those that the copy reaches.
jk_status graph_add_copy(jk_graph *graph, struct copy copy, const struct object *vectors,
                         size_t count);
