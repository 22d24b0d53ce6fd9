// Streams, events, and copies that do not wait. Wherever a call takes a stream for its work, NULL
// is the thread's current one. On the CPU all work is done by the time its call returns.
#include "../jitkiln.h"

#ifndef JITKILN_STREAM_H
#define JITKILN_STREAM_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jk_event jk_event;

// ---- Streams ------------------------------------------------------------------------------------

// A new stream, which is not ordered against the default one.
JK_API jk_status jk_stream_create(jk_context *context, jk_stream **stream);

// Uses the caller's CUstream or cudaStream_t, which must outlive the jk_stream. NULL is the default
// stream.
JK_API jk_status jk_stream_wrap(jk_context *context, void *handle, jk_stream **stream);

// Queued work still runs. Threads that had it as their current stream go back to the default one.
JK_API void jk_stream_destroy(jk_stream *stream);

JK_API void *jk_stream_handle(const jk_stream *stream);
JK_API jk_status jk_stream_wait(jk_stream *stream);

// Set and get the calling thread's current stream for `context`. NULL is CUDA's default stream.
// jk_get_stream stores the handle that was set, and not a new one to destroy.
JK_API jk_status jk_set_stream(jk_context *context, jk_stream *stream);
JK_API jk_status jk_get_stream(jk_context *context, jk_stream **stream);

// ---- Events -------------------------------------------------------------------------------------

// A point in a stream's work. Until it is first recorded it counts as reached.
JK_API jk_status jk_event_create(jk_context *context, jk_event **event);
JK_API void jk_event_destroy(jk_event *event);

// Moves the event to the end of the work queued on `stream` so far.
JK_API jk_status jk_event_record(jk_event *event, jk_stream *stream);

// Waits until the event is reached, or says at once whether it has been.
JK_API jk_status jk_event_wait(jk_event *event);
JK_API jk_status jk_event_query(jk_event *event, bool *reached);

// Makes the work queued on `stream` from now on wait for the event. The host does not wait.
JK_API jk_status jk_stream_wait_event(jk_stream *stream, jk_event *event);

// Waits for two recorded events, and gives the time from `start` to `end`.
JK_API jk_status jk_event_elapsed_ms(jk_event *start, jk_event *end, double *elapsed_ms);

// ---- Copies -------------------------------------------------------------------------------------

// A zeroed vector in pinned host memory, which the host reaches at jk_vector_address. Copies to and
// from it overlap with other work, and device code can use it in place.
JK_API jk_status jk_vector_create_pinned(jk_context *context, const char *type, size_t count,
                                         jk_vector **vector);

// As jk_vector_read and jk_vector_write, but only queued: `host` must stay valid, and be left
// alone, until the stream gets there. Unless it is pinned, the call may wait. Views are refused.
JK_API jk_status jk_vector_read_async(const jk_vector *vector, size_t first, size_t count,
                                      void *host, jk_stream *stream);
JK_API jk_status jk_vector_write_async(jk_vector *vector, size_t first, size_t count,
                                       const void *host, jk_stream *stream);

// Queues a copy between vectors or views of one type and length, which must not overlap.
JK_API jk_status jk_vector_copy_async(const jk_vector *from, jk_vector *to, jk_stream *stream);

#ifdef __cplusplus
}
#endif

#endif
