// Which of a context's threads are recording graphs.
#pragma once

#include <pthread.h>

#include "base/array.h"
#include "base/error.h"

struct recording {
    uint64_t thread;
    jk_graph *graph;
};

struct recordings {
    pthread_mutex_t lock;
    ARRAY_OF(struct recording) list;
};

// Sends the calling thread's work to `graph`, until some thread stops that.
jk_status recording_start(jk_context *context, jk_graph *graph);
// False if the graph was not being recorded.
bool recording_stop(jk_context *context, const jk_graph *graph);

// The graph that the calling thread is recording, or NULL.
jk_graph *recording_find(jk_context *context);

// Fails if there is one.
jk_status recording_refuse(jk_context *context);
