// One launch or copy in a graph, with its own copy of the arguments and a hold on all that it uses.
#pragma once

#include "api/routine/launch.h"

struct step {
    struct launch launch; // It points into the step. A copy has no variant.
    struct geometry geometry;
    struct box box;
    void **params;
    struct copy copy;

    struct device_node *node; // A launch's place in the device's graph.
    bool is_stale;            // An argument has changed since the node was last told.
    struct step *next_stale;

    size_t object_count;
    struct object objects[]; // A launch's arguments, or a copy's vectors.
};

jk_status step_from_launch(const struct launch *launch, const jk_arg *args, struct step **step);
jk_status step_from_copy(struct copy copy, const struct object *vectors, size_t count,
                         struct step **step);
void step_destroy(struct step *step);

// Queues it as the call that was recorded would have. Its memory has been readied for `stream`.
jk_status step_queue(struct step *step, struct device *device, struct device_stream *stream);

// False for a loop that is too long for one grid.
bool step_fits_a_node(const struct step *step);

// Adds it to a device's graph, or brings its node there up to date.
jk_status step_put(struct step *step, struct device *device, struct device_graph *graph);
