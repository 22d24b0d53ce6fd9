// Graphs: a sequence of launches and copies that is recorded once, and replayed by one call.
#include "../jitkiln.h"

#ifndef JITKILN_GRAPH_H
#define JITKILN_GRAPH_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jk_graph jk_graph;

// Until jk_graph_end, this thread's launches and asynchronous copies on `context` do not run, but
// become the graph's steps, in call order, whatever stream they name. They compile as usual, and
// one that fails adds no step. Calls that wait for a stream or read a result are refused meanwhile.
JK_API jk_status jk_graph_begin(jk_context *context, jk_graph **graph);

// Ends the recording, even if it fails. Any thread may call it.
JK_API jk_status jk_graph_end(jk_graph *graph);

// Queued replays still run. A recording that has not ended is abandoned.
JK_API void jk_graph_destroy(jk_graph *graph);

// The steps so far, and so during the recording the number that the next one gets. 0 for NULL.
JK_API size_t jk_graph_step_count(jk_graph *graph);

// Queues the steps on `stream`, or if that is NULL on the thread's current one. It compiles
// nothing. The steps see each constant as it was last set before this call.
JK_API jk_status jk_graph_launch(jk_graph *graph, jk_stream *stream);

// Change the argument for the parameter `name` in later replays: in every step that has one, or in
// one step. `value` must have the recorded type, and hold no vector. A failure changes no step.
JK_API jk_status jk_graph_set(jk_graph *graph, const char *name, jk_arg value);
JK_API jk_status jk_graph_set_step(jk_graph *graph, size_t step, const char *name, jk_arg value);

#ifdef __cplusplus
}
#endif

#endif
