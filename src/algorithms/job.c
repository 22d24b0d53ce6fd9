#include "algorithms/job.h"

#include <inttypes.h>
#include <sys/param.h>

#include "algorithms/overlap.h"
#include "algorithms/workspace.h"

struct job job_begin(jk_context *context)
{
    struct job job = {.context = context};
    job.status = stream_choose(context, NULL, &job.stream);
    job.mode = job_is_ok(&job) ? stream_mode(context, job.stream) : STREAM_LIVE;
    return job;
}

jk_status job_end(struct job *job)
{
    while (job->temporary_count)
        jk_vector_destroy(job->temporaries[--job->temporary_count]);
    workspace_return(job);
    return job->status;
}

static bool check_vector(struct job *job, const char *name, const jk_vector *vector, int64_t count)
{
    if (job_is_ok(job) && vector->context != job->context)
        job->status = fail(JK_ERROR_ARGUMENT, "`%s` belongs to another context", name);
    if (job_is_ok(job) && count != ANY_COUNT && vector->count != count)
        job->status =
            fail(JK_ERROR_ARGUMENT, "`%s` has %" PRId64 " elements, and must have %" PRId64, name,
                 vector->count, count);
    return job_is_ok(job);
}

static enum overlap overlap_with_outputs(const struct job *job, const struct object *object)
{
    enum overlap worst = OVERLAP_NONE;
    for (size_t i = 0; i < job->output_count; i++) {
        enum overlap overlap = overlap_of(&job->outputs[i]->object, object);
        worst = MAX(worst, overlap);
    }
    return worst;
}

void job_output(struct job *job, const char *name, const jk_vector *vector, int64_t count)
{
    if (!check_vector(job, name, vector, count))
        return;
    if (!is_writable(vector->object.type))
        job->status = fail(JK_ERROR_ARGUMENT, "`%s` is read-only", name);
    else if (overlap_with_outputs(job, &vector->object) != OVERLAP_NONE)
        job->status = fail(JK_ERROR_ARGUMENT, "`%s` overlaps the other output", name);
    else
        job->outputs[job->output_count++] = vector;
}

const jk_vector *job_input(struct job *job, const char *name, const jk_vector *vector,
                           int64_t count, enum reading reading)
{
    if (!vector || !check_vector(job, name, vector, count))
        return vector;
    enum overlap overlap = overlap_with_outputs(job, &vector->object);
    if (overlap == OVERLAP_NONE || (overlap == OVERLAP_IN_STEP && reading == READS_IN_STEP))
        return vector;
    const jk_vector *copy = job_stage(job, vector);
    return copy ? copy : vector;
}

const jk_vector *job_aligned(struct job *job, const jk_vector *vector)
{
    // A transform's source is its first member, and so starts where it does.
    const struct type *type = vector->object.type;
    while (type->kind == TYPE_RECORD && type->view == VIEW_TRANSFORMED)
        type = type->members[0].type;
    if (!job_is_ok(job) || type->kind != TYPE_SPAN ||
        (uintptr_t)object_span(&vector->object, 0)->address % 16 == 0)
        return vector;

    jk_vector *view;
    return job_keep(job, jk_view_strided(vector, 1, &view), &view) ? view : vector;
}

void job_need_index_type(struct job *job, const jk_vector *indices, int64_t highest)
{
    const struct type *type = element_of(indices);
    bool is_unsigned = type->name[0] == 'u';
    int bits = type == &scalar_types[JK_KIND_BOOL] ? 1 : 8 * (int)type->bytes - !is_unsigned;
    if (job_is_ok(job) && (!type_is_integer(type) || (bits < 63 && highest >> bits > 0)))
        job->status =
            fail(JK_ERROR_ARGUMENT, "`indices` holds %s, and needs integers that reach %" PRId64,
                 type->name, highest);
}

static const struct type *check_captures(struct job *job, const char *name,
                                         const struct object *object)
{
    if (job_is_ok(job) && overlap_with_outputs(job, object) != OVERLAP_NONE)
        job->status = fail(JK_ERROR_ARGUMENT, "`%s` holds a vector that overlaps an output", name);
    return job_is_ok(job) ? object->type : NULL;
}

void job_functor(struct job *job, const char *name, jk_arg functor)
{
    struct object object;
    if (job_is_ok(job))
        job->status = arg_open_functor(job->context, name, &functor, &object);
    check_captures(job, name, &object);
}

void job_order(struct job *job, jk_arg less)
{
    job_functor(job, "less", less);
    if (job_is_ok(job) && less.kind == JK_KIND_OPERATOR && !is_operator(less, JK_LESS) &&
        !is_operator(less, JK_GREATER))
        job->status = fail(JK_ERROR_ARGUMENT,
                           "`less` is not a strict order; give JK_LESS, JK_GREATER or a functor");
}

const struct type *job_value(struct job *job, const char *name, jk_arg value)
{
    struct object object;
    if (!job_is_ok(job))
        return NULL;
    jk_status status = arg_open_value(job->context, &value, &object);
    if (status != JK_OK)
        job->status = fail(status, "`%s`: %s", name, jk_last_error());
    else if (object.type->element)
        job->status = fail(JK_ERROR_ARGUMENT, "`%s` is a vector, and must be a value", name);
    return check_captures(job, name, &object);
}

jk_vector *job_keep(struct job *job, jk_status status, jk_vector *const *vector)
{
    job_check(job, status);
    if (job_is_ok(job))
        job->temporaries[job->temporary_count++] = *vector;
    return job_is_ok(job) ? *vector : NULL;
}

void job_loop(struct job *job, const struct library_routine *loop, int64_t n, const jk_arg *args,
              size_t count)
{
    if (job_is_ok(job))
        job->status = library_run(job->context, loop, n, args, count);
}

void job_kernel(struct job *job, const struct library_routine *kernel, int64_t blocks, int threads,
                size_t shared_bytes, const jk_arg *args, size_t count)
{
    jk_kernel *found;
    jk_launch launch = {
        .grid = {.x = blocks}, .block = {.x = threads}, .shared_bytes = shared_bytes};
    if (job_is_ok(job))
        job->status = library_kernel(job->context, kernel, &found);
    if (job_is_ok(job))
        job_check(job, jk_kernel_launch(found, &launch, args, count));
}

void job_copy(struct job *job, const jk_vector *in, const jk_vector *out)
{
    static const struct library_routine copy = {"copy", "jitkiln/algorithms/basics.h", "in, out",
                                                "i", "jk::write(out, i, jk::read(in, i));"};
    if (job_is_ok(job))
        job_loop(job, &copy, in->count, JK_ARGS(in, out));
}

jk_vector *job_stage(struct job *job, const jk_vector *vector)
{
    jk_vector *copy = job_scratch(job, element_of(vector), vector->count);
    job_copy(job, vector, copy);
    return copy;
}
