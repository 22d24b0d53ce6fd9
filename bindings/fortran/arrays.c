// Fortran arrays of any type and rank, to and from the device.
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MAX_ARRAYS = 12, MAX_ARGS = 1024 };

// The marks JK_IN and JK_OUT, as bits in the flags of an argument with no kind.
enum { UPLOAD = 1, DOWNLOAD = 2 };

// As jk_vector_type spells them.
static const struct {
    CFI_type_t code;
    const char *name;
} types[] = {
    {CFI_type_Bool, "bool"},
    {CFI_type_int8_t, "int8_t"},
    {CFI_type_int16_t, "int16_t"},
    {CFI_type_int32_t, "int"},
    {CFI_type_int64_t, "int64_t"},
    {CFI_type_float, "float"},
    {CFI_type_double, "double"},
    {CFI_type_float_Complex, "jk::complex<float>"},
    {CFI_type_double_Complex, "jk::complex<double>"},
};

static const char *type_of(const CFI_cdesc_t *array)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (types[i].code == array->type)
            return types[i].name;
    return NULL;
}

static bool is_fortran_type(const char *name)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(types[i].name, name) == 0)
            return true;
    return false;
}

// The last extent of an assumed-size array is -1.
static bool has_size(const CFI_cdesc_t *array)
{
    return !array->rank || array->dim[array->rank - 1].extent != -1;
}

size_t jkf_bytes(const CFI_cdesc_t *array)
{
    size_t bytes = array->elem_len;
    for (int axis = 0; axis < array->rank; axis++)
        bytes *= array->dim[axis].extent > 0 ? (size_t)array->dim[axis].extent : 0;
    return bytes;
}

// A type that Fortran has too must be the array's. Any other, such as float4 or a struct, takes the
// array's bytes as they are.
static int count_elements(const char *call, const CFI_cdesc_t *host, const char *type,
                          size_t element_bytes, size_t *count)
{
    const char *host_type = type_of(host);
    size_t bytes = jkf_bytes(host);
    *count = bytes / element_bytes;
    if (!has_size(host))
        return jkf_refuse("%s: the array has an assumed size; pass a section such as a(:n)", call);
    if (is_fortran_type(type) && (!host_type || strcmp(host_type, type) != 0))
        return jkf_refuse("%s: the vector holds %s, but the array holds %s", call, type,
                          host_type ? host_type : "another type");
    if (bytes % element_bytes)
        return jkf_refuse("%s: the array's %zu bytes are not a whole number of %s, which has %zu",
                          call, bytes, type, element_bytes);
    return JK_OK;
}

int jkf_vector_from(jk_context *context, const char *type, const CFI_cdesc_t *host,
                    jk_vector **vector)
{
    size_t element_bytes, count;
    if (!type && !(type = type_of(host)))
        return jkf_refuse("jk_vector_from: give `type`, the device's name for the array's type");
    int status = jk_type_layout(context, type, &element_bytes, NULL);
    if (status == JK_OK)
        status = count_elements("jk_vector_from", host, type, element_bytes, &count);
    if (status == JK_OK)
        status = jk_vector_create(context, type, count, host->base_addr, vector);
    if (status != JK_OK)
        return status;

    // Only now is it known that "int32_t" is "int".
    status = count_elements("jk_vector_from", host, jk_vector_type(*vector), element_bytes, &count);
    if (status != JK_OK) {
        jk_vector_destroy(*vector);
        *vector = NULL;
    }
    return status;
}

int jkf_copy(jk_vector *vector, size_t first, const CFI_cdesc_t *host, bool to_host, bool wait,
             jk_stream *stream)
{
    static const char *const calls[2][2] = {{"jk_vector_write_async", "jk_vector_write"},
                                            {"jk_vector_read_async", "jk_vector_read"}};
    const char *call = calls[to_host][wait];
    if (!vector)
        return jkf_refuse("%s: `vector` is NULL", call);
    size_t count;
    int status =
        count_elements(call, host, jk_vector_type(vector), jk_vector_element_bytes(vector), &count);
    if (status != JK_OK)
        return status;
    // The compiler's copy of a section would be gone before the stream got to it.
    if (!wait && host->rank && count && !CFI_is_contiguous(host))
        return jkf_refuse("%s: the array is not contiguous", call);

    if (wait && to_host)
        return jk_vector_read(vector, first, count, host->base_addr);
    if (wait)
        return jk_vector_write(vector, first, count, host->base_addr);
    if (to_host)
        return jk_vector_read_async(vector, first, count, host->base_addr, stream);
    return jk_vector_write_async(vector, first, count, host->base_addr, stream);
}

// ---- jk_run -------------------------------------------------------------------------------------

struct shape {
    int64_t type, rank, extents[CFI_MAX_RANK];
};

struct buffer {
    struct shape shape;
    jk_vector *vector;
    jk_vector *array; // The view of it that has the shape, if its rank is above 1.
};

struct buffers {
    jk_context *context;
    struct buffer items[MAX_ARRAYS];
};

struct buffers *jkf_buffers_create(jk_context *context)
{
    struct buffers *buffers = calloc(1, sizeof *buffers);
    if (buffers)
        buffers->context = context;
    return buffers;
}

static void clear(struct buffer *buffer)
{
    jk_vector_destroy(buffer->array);
    jk_vector_destroy(buffer->vector);
    *buffer = (struct buffer){};
}

void jkf_buffers_destroy(struct buffers *buffers)
{
    for (size_t i = 0; buffers && i < MAX_ARRAYS; i++)
        clear(&buffers->items[i]);
    free(buffers);
}

static int fit(jk_context *context, struct buffer *buffer, const CFI_cdesc_t *host)
{
    struct shape shape = {.type = host->type, .rank = host->rank};
    for (int axis = 0; axis < host->rank; axis++)
        shape.extents[axis] = host->dim[axis].extent > 0 ? host->dim[axis].extent : 0;
    if (memcmp(&shape, &buffer->shape, sizeof shape) == 0)
        return JK_OK;

    clear(buffer);
    size_t count = jkf_bytes(host) / host->elem_len;
    int status = jk_vector_create(context, type_of(host), count, NULL, &buffer->vector);
    if (status == JK_OK && host->rank > 1)
        status = jk_view_array(buffer->vector, host->rank, shape.extents, NULL, 0, JK_ORDER_FORTRAN,
                               &buffer->array);
    if (status == JK_OK)
        buffer->shape = shape;
    return status;
}

// Turns the mark in `arg` into the buffer that stands for `host`.
static int stage(jk_context *context, struct buffer *buffer, const CFI_cdesc_t *host, jk_arg *arg)
{
    if (!type_of(host))
        return jkf_refuse("jk_run: an array's type has no name on the device; use a jk_vector");
    if (!has_size(host))
        return jkf_refuse("jk_run: an array has an assumed size; pass a section such as a(:n)");
    int status = fit(context, buffer, host);
    if (status == JK_OK && arg->flags & UPLOAD)
        status =
            jk_vector_write(buffer->vector, 0, jk_vector_count(buffer->vector), host->base_addr);
    jk_arg vector = jk_arg_vector(buffer->array ? buffer->array : buffer->vector);
    *arg = arg->flags & DOWNLOAD ? vector : jk_arg_read_only(vector);
    return status;
}

static bool is_mark(const jk_arg *arg)
{
    return !arg->kind && arg->flags;
}

static int check_marks(const jk_arg *args, size_t count, CFI_cdesc_t *const *hosts)
{
    size_t marks = 0, given = 0;
    for (size_t i = 0; i < count; i++)
        marks += is_mark(&args[i]);
    while (hosts[given])
        given++;
    if (count > MAX_ARGS)
        return jkf_refuse("jk_run: there are %zu arguments; the limit is %d", count, MAX_ARGS);
    return marks == given ? JK_OK
                          : jkf_refuse_lengths("jk_run: the marks and the arrays", marks, given);
}

static jk_status launch(const struct job *job, const jk_arg *args, size_t count)
{
    if (job->kernel) {
        // The copies are on the current stream, and the kernel must come between them.
        jk_launch ordered = job->launch;
        ordered.stream = NULL;
        return jk_kernel_launch(job->kernel, &ordered, args, count);
    }
    return job->rank == 1
               ? jk_for_launch_n(job->loop, job->extents[0], args, count)
               : jk_for_launch_nd(job->loop, NULL, job->rank, NULL, job->extents, args, count);
}

int jkf_run(struct buffers *buffers, const struct job *job, const jk_arg *args, size_t count,
            CFI_cdesc_t *a1, CFI_cdesc_t *a2, CFI_cdesc_t *a3, CFI_cdesc_t *a4, CFI_cdesc_t *a5,
            CFI_cdesc_t *a6, CFI_cdesc_t *a7, CFI_cdesc_t *a8, CFI_cdesc_t *a9, CFI_cdesc_t *a10,
            CFI_cdesc_t *a11, CFI_cdesc_t *a12)
{
    CFI_cdesc_t *hosts[MAX_ARRAYS + 1] = {a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12};
    if (!buffers)
        return jkf_refuse("jk_run: `buffers` has not been made by jk_buffers_create");

    jk_arg staged[MAX_ARGS];
    int status = check_marks(args, count, hosts);
    for (size_t i = 0, next = 0; status == JK_OK && i < count; i++) {
        staged[i] = args[i];
        if (is_mark(&args[i]))
            status = stage(buffers->context, &buffers->items[next], hosts[next], &staged[i]);
        next += is_mark(&args[i]);
    }
    if (status == JK_OK)
        status = launch(job, staged, count);
    for (size_t i = 0, next = 0; status == JK_OK && i < count; i++) {
        if (is_mark(&args[i]) && args[i].flags & DOWNLOAD) {
            jk_vector *vector = buffers->items[next].vector;
            status = jk_vector_read(vector, 0, jk_vector_count(vector), hosts[next]->base_addr);
        }
        next += is_mark(&args[i]);
    }
    return status;
}
