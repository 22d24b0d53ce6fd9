// The C half of the Fortran binding. Only C can see the type of a `type(*)` array, which is what
// lets one procedure take every type and rank. Fortran declares these functions again.
#pragma once

#include <ISO_Fortran_binding.h>

#include <jitkiln.h>

// ---- support.c ----------------------------------------------------------------------------------

// Sets the calling thread's message for an error that the binding finds itself. It returns a status
// of its own, which jkf_settle turns into JK_ERROR_ARGUMENT.
[[gnu::format(printf, 1, 2)]] int jkf_refuse(const char *format, ...);
int jkf_refuse_lengths(const char *what, size_t left, size_t right);

// Every failure passes through here, so that jkf_last_error knows whose message is the latest.
int jkf_settle(int status);
const char *jkf_last_error(void);

// A copy with a NUL after it, which lasts as long as the program. Equal bytes share one copy. NULL
// if there is no memory.
const void *jkf_keep(const void *data, size_t bytes);

// ---- arrays.c -----------------------------------------------------------------------------------

size_t jkf_bytes(const CFI_cdesc_t *array);

// `type` may be NULL, for that of the array.
int jkf_vector_from(jk_context *context, const char *type, const CFI_cdesc_t *host,
                    jk_vector **vector);

// Copies the whole of `host` to or from the vector's elements from `first` on.
int jkf_copy(jk_vector *vector, size_t first, const CFI_cdesc_t *host, bool to_host, bool wait,
             jk_stream *stream);

struct buffers;
struct buffers *jkf_buffers_create(jk_context *context);
void jkf_buffers_destroy(struct buffers *buffers);

// What jk_run launches: a kernel, or else a loop over `rank` extents.
struct job {
    jk_kernel *kernel;
    jk_launch launch;
    jk_for *loop;
    size_t rank;
    int64_t extents[JK_MAX_RANK];
};

// An array that is absent is NULL.
int jkf_run(struct buffers *buffers, const struct job *job, const jk_arg *args, size_t count,
            CFI_cdesc_t *a1, CFI_cdesc_t *a2, CFI_cdesc_t *a3, CFI_cdesc_t *a4, CFI_cdesc_t *a5,
            CFI_cdesc_t *a6, CFI_cdesc_t *a7, CFI_cdesc_t *a8, CFI_cdesc_t *a9, CFI_cdesc_t *a10,
            CFI_cdesc_t *a11, CFI_cdesc_t *a12);
