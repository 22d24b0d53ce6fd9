// Building many loops and kernels together.
//
// The work goes in rounds, since a loop's best shape may be known only once its plain one has been
// built. A round takes the gate of each variant that lacks a build, and asks the cache for all of
// their programs at once.
#include <errno.h>
#include <stdlib.h>

#include "api/routine/kernel.h"
#include "api/routine/loop.h"
#include "base/exit.h"
#include "base/thread.h"

struct task {
    struct variant *variant; // With a reference to its routine, and a call open on it.
    struct situation situation;
    struct order order;
    bool ordered; // It holds the variant's gate.
    bool done;
    jk_status status;
    char *message;
};

struct job {
    jk_context *context;
    struct cache_request *requests;
    size_t count;
    struct task tasks[];
};

struct background {
    struct background *next;
    pthread_t thread;
};

static void settle(struct task *task, jk_status status)
{
    task->done = true;
    task->status = status;
    task->message = status == JK_OK ? NULL : error_take();
}

static jk_status task_open(jk_context *context, const jk_example *example, struct task *task)
{
    if (!example->loop == !example->kernel)
        return fail(JK_ERROR_ARGUMENT, "set either its loop or its kernel");
    if (example->n < 0)
        return fail_negative_count(example->n);
    struct routine *routine = example->loop ? &example->loop->routine : &example->kernel->routine;
    if (routine->context != context)
        return fail(JK_ERROR_ARGUMENT, "it belongs to another context");

    struct binding binding;
    jk_status status = routine_begin(routine, example->args, example->count, NULL, &binding);
    if (status != JK_OK)
        return status;
    refs_add(&routine->refs);
    task->variant = binding.variant;
    if (example->loop)
        loop_situation(example->loop, binding.variant, binding.params,
                       (struct range){0, (uint64_t)example->n}, NULL, &task->situation);
    return JK_OK;
}

static void job_destroy(struct job *job)
{
    for (struct task *task = job->tasks; task < job->tasks + job->count; task++) {
        free(task->message);
        if (task->variant) {
            struct routine *routine = task->variant->routine;
            routine_end(routine);
            routine_release(routine);
        }
    }
    free(job->requests);
    free(job);
}

static jk_status job_create(jk_context *context, const jk_example *examples, size_t count,
                            struct job **job)
{
    enum { MAX_EXAMPLES = 1 << 20 };
    if (count && !examples)
        return fail(JK_ERROR_ARGUMENT, "`examples` is NULL");
    if (count > MAX_EXAMPLES)
        return fail(JK_ERROR_LIMIT, "there are %zu examples; the limit is %d", count, MAX_EXAMPLES);

    struct job *made = calloc(1, sizeof *made + count * sizeof *made->tasks);
    if (!made || !(made->requests = calloc(count + 1, sizeof *made->requests))) {
        free(made);
        return fail_memory();
    }
    made->context = context;
    made->count = count;
    for (size_t i = 0; i < count; i++) {
        jk_status status = task_open(context, &examples[i], &made->tasks[i]);
        if (status != JK_OK)
            settle(&made->tasks[i], status);
    }
    *job = made;
    return JK_OK;
}

// With the variant's gate held: orders the next build and keeps the gate, or finishes the task.
static void task_advance(struct task *task)
{
    struct variant *variant = task->variant;
    struct plan plan;
    struct build *build;
    jk_status status = loop_find_build(variant, &task->situation, &plan, &build);
    if (status == JK_OK && !build) {
        status = order_create(variant, &plan, &task->order);
        task->ordered = status == JK_OK;
        if (task->ordered)
            return;
        order_free(&task->order);
    }
    sem_post(&variant->gate);
    if (status == JK_OK && variant->routine->index_count)
        loop_record_shapes(variant, &task->situation);
    settle(task, status);
}

// Returns a task that is left waiting for a gate, or NULL.
static struct task *place_orders(struct job *job)
{
    struct task *waiting = NULL;
    for (struct task *task = job->tasks; task < job->tasks + job->count; task++) {
        if (task->done || task->ordered)
            continue;
        if (sem_trywait(&task->variant->gate) == 0)
            task_advance(task);
        else
            waiting = task;
    }
    return waiting;
}

// `image` is the one that the last delivery used, and becomes this one's.
static void deliver(struct task *task, struct cache_request *request, struct image **image)
{
    task->order.image = *image;
    error_restore(request->message);
    jk_status status = order_deliver(&task->order, request->status, request->binary);
    *image = task->order.image;
    task->order.image = NULL;
    binary_release(request->binary);
    order_free(&task->order);
    task->ordered = false;
    sem_post(&task->variant->gate);
    if (status != JK_OK)
        settle(task, status);
}

// False if nothing had been ordered.
static bool fill_orders(struct job *job)
{
    size_t count = 0;
    for (size_t i = 0; i < job->count; i++)
        if (job->tasks[i].ordered)
            job->requests[count++] =
                (struct cache_request){.program = &job->tasks[i].order.program};
    if (!count)
        return false;

    cache_obtain_many(job->context->cache, job->requests, count);
    struct image *image = NULL;
    for (size_t i = 0, next = 0; i < job->count; i++)
        if (job->tasks[i].ordered)
            deliver(&job->tasks[i], &job->requests[next++], &image);
    image_release(image);
    return true;
}

static void job_run(struct job *job)
{
    for (;;) {
        struct task *waiting = place_orders(job);
        if (fill_orders(job))
            continue;
        if (!waiting)
            return;
        // Blocking is safe only now, when this job holds no other gate.
        variant_take_gate(waiting->variant);
        task_advance(waiting);
    }
}

// Fails with the first failure's status, and the messages of all.
static jk_status job_outcome(const struct job *job)
{
    jk_status status = JK_OK;
    struct text messages = {};
    for (size_t i = 0; i < job->count; i++) {
        const struct task *task = &job->tasks[i];
        if (task->status == JK_OK)
            continue;
        text_format(&messages, "%sexample %zu: %s", status == JK_OK ? "" : "\n", i,
                    task->message ? task->message : "out of host memory");
        status = status == JK_OK ? task->status : status;
    }
    if (status != JK_OK)
        error_set("%s", messages.failed ? "out of host memory" : text_string(&messages));
    text_free(&messages);
    return status;
}

jk_status jk_prepare(jk_context *context, const jk_example *examples, size_t count,
                     jk_status *statuses)
{
    REQUIRE(context);
    struct job *job;
    jk_status status = job_create(context, examples, count, &job);
    for (size_t i = 0; status == JK_ERROR_MEMORY && statuses && i < count; i++)
        statuses[i] = status;
    if (status != JK_OK)
        return finish(status);

    char *callers_error = error_take();
    job_run(job);
    error_restore(callers_error);
    for (size_t i = 0; statuses && i < count; i++)
        statuses[i] = job->tasks[i].status;
    status = job_outcome(job);
    job_destroy(job);
    return finish(status);
}

static void *run_in_background(void *job)
{
    job_run(job);
    job_destroy(job);
    exit_allow();
    return NULL;
}

static void remember(jk_context *context, struct background *background)
{
    background->next = context->background;
    while (!atomic_compare_exchange_weak(&context->background, &background->next, background))
        continue;
}

static void join_threads(jk_context *context, int (*join)(pthread_t, void **))
{
    struct background *next = atomic_exchange(&context->background, NULL);
    for (struct background *background; (background = next);) {
        next = background->next;
        if (join(background->thread, NULL) == EBUSY)
            remember(context, background);
        else
            free(background);
    }
}

void background_finish(jk_context *context)
{
    join_threads(context, pthread_join);
}

jk_status jk_prepare_in_background(jk_context *context, const jk_example *examples, size_t count)
{
    REQUIRE(context);
    join_threads(context, pthread_tryjoin_np);
    struct job *job;
    jk_status status = job_create(context, examples, count, &job);
    if (status != JK_OK)
        return finish(status);

    // The gates are taken here, so that a launch that comes next waits instead of compiling too.
    status = job_outcome(job);
    place_orders(job);
    struct background *background = malloc(sizeof *background);
    char *outcome = error_take();
    exit_hold();
    if (background && thread_start(&background->thread, run_in_background, job) == JK_OK) {
        remember(context, background);
    } else {
        free(background);
        run_in_background(job);
    }
    error_restore(outcome);
    return finish(status);
}
