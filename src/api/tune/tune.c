// Finding a kernel's fastest candidate by timing, or in the cache.
#include <math.h>
#include <stdlib.h>

#include "api/routine/binding.h"
#include "api/stream.h"
#include "api/tune/backup.h"
#include "api/tune/candidates.h"
#include "cache/note.h"

// A candidate's time is the least of its trials, whose first also loads the code. One that is far
// behind the best is given up early.
enum { MAX_TRIALS = 8, MIN_TRIALS = 2, HOPELESS_FACTOR = 2 };

// What the cache keeps.
struct winner {
    uint64_t number;
    double time_ms;
};

struct search {
    jk_context *context;
    struct candidates candidates;
    const jk_arg *args;
    size_t count;
    struct binding *binding; // Scratch. Not on the stack, which the launches need.

    jk_example *forms; // One that does not compile has no kernel.
    struct backup backup;
    jk_event *start, *end;
    struct winner best;
    int32_t timed;
};

// Whether a failure may be the candidate's own. After a fault on a GPU the next call fails too.
static bool is_skippable(jk_status status)
{
    return status != JK_ERROR_MEMORY;
}

static jk_status back_up_args(struct search *search)
{
    jk_status status = JK_OK;
    for (size_t i = 0; i < search->count && status == JK_OK; i++) {
        struct object object;
        status =
            routine_open_arg(&search->candidates.kernel->routine, i, &search->args[i], &object);
        if (status == JK_OK)
            status = backup_add(&search->backup, &object);
    }
    return status;
}

static jk_status back_up_constants(struct search *search, jk_kernel *form)
{
    jk_status status =
        routine_begin(&form->routine, search->args, search->count, NULL, search->binding);
    if (status != JK_OK)
        return status;
    struct variant *variant = search->binding->variant;
    status = variant_build(variant, &PLAIN_PLAN);
    if (status == JK_OK)
        status = backup_add_constants(&search->backup, variant->plain->image);
    routine_end(&form->routine);
    return status;
}

static jk_status build_forms(struct search *search)
{
    size_t count = search->candidates.form_count;
    jk_status *statuses = calloc(count, sizeof *statuses);
    search->forms = calloc(count, sizeof *search->forms);
    jk_status status = statuses && search->forms ? JK_OK : fail_memory();
    for (size_t i = 0; i < count && status == JK_OK; i++) {
        search->forms[i] = (jk_example){.args = search->args, .count = search->count};
        status = form_create(&search->candidates, i, false, &search->forms[i].kernel);
    }
    if (status == JK_OK && jk_prepare(search->context, search->forms, count, statuses) != JK_OK)
        log_write(&search->context->log, JK_LOG_VERBOSE, "tuning: %s", jk_last_error());

    for (size_t i = 0; i < count && status == JK_OK; i++) {
        if (statuses[i] == JK_OK) {
            status = back_up_constants(search, search->forms[i].kernel);
        } else if (is_skippable(statuses[i])) {
            jk_kernel_destroy(search->forms[i].kernel);
            search->forms[i].kernel = NULL;
        } else {
            status = error_unfinish(statuses[i]);
        }
    }
    free(statuses);
    return status;
}

// Each trial starts from the user's data, on which both its time and its safety may depend.
// `*time_ms` is infinite if the launch fails.
static jk_status run_trial(struct search *search, jk_kernel *kernel, const jk_launch *launch,
                           double *time_ms)
{
    *time_ms = INFINITY;
    jk_status status = error_unfinish(jk_event_record(search->start, launch->stream));
    if (status != JK_OK)
        return status;

    jk_status launched =
        error_unfinish(jk_kernel_launch(kernel, launch, search->args, search->count));
    if (launched == JK_OK)
        status = error_unfinish(jk_event_record(search->end, launch->stream));
    else if (is_skippable(launched))
        log_write(&search->context->log, JK_LOG_VERBOSE, "tuning: skipped: %s", jk_last_error());
    else
        status = launched;

    // Even a launch that fails may have written something.
    jk_status restored = backup_restore(&search->backup);
    status = status == JK_OK ? restored : status;
    if (status == JK_OK && launched == JK_OK)
        status = error_unfinish(jk_event_elapsed_ms(search->start, search->end, time_ms));
    return status;
}

static jk_status time_candidate(struct search *search, size_t number)
{
    jk_kernel *kernel = search->forms[number / search->candidates.block_count].kernel;
    jk_choice choice;
    candidate_describe(&search->candidates, number, &choice);

    double least_ms = INFINITY, time_ms;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
        if (trial >= MIN_TRIALS && least_ms > HOPELESS_FACTOR * search->best.time_ms)
            break;
        jk_status status = run_trial(search, kernel, &choice.launch, &time_ms);
        if (status != JK_OK || isinf(time_ms))
            return status;
        least_ms = fmin(least_ms, time_ms);
    }
    search->timed++;
    if (least_ms < search->best.time_ms)
        search->best = (struct winner){number, least_ms};
    return JK_OK;
}

static jk_status time_all(struct search *search)
{
    const struct candidates *candidates = &search->candidates;
    search->best = (struct winner){0, INFINITY};
    jk_status status = build_forms(search);
    if (status == JK_OK)
        status = back_up_args(search);
    if (status == JK_OK)
        status = error_unfinish(jk_event_create(search->context, &search->start));
    if (status == JK_OK)
        status = error_unfinish(jk_event_create(search->context, &search->end));
    for (size_t i = 0; i < candidate_count(candidates) && status == JK_OK; i++)
        if (search->forms[i / candidates->block_count].kernel)
            status = time_candidate(search, i);

    for (size_t i = 0; search->forms && i < candidates->form_count; i++)
        jk_kernel_destroy(search->forms[i].kernel);
    free(search->forms);
    jk_event_destroy(search->start);
    jk_event_destroy(search->end);
    return status;
}

// On a new kernel, whose __device__ variables no trial has touched.
static jk_status launch_best(const struct search *search, bool for_messages, jk_choice *choice,
                             jk_kernel **tuned)
{
    const struct candidates *candidates = &search->candidates;
    size_t number = search->best.number;
    candidate_describe(candidates, number, choice);
    choice->time_ms = search->best.time_ms;

    jk_status status =
        form_create(candidates, number / candidates->block_count, for_messages, tuned);
    if (status == JK_OK)
        status =
            error_unfinish(jk_kernel_launch(*tuned, &choice->launch, search->args, search->count));
    if (status != JK_OK) {
        jk_kernel_destroy(*tuned);
        *tuned = NULL;
    }
    return status;
}

// The first candidate fails once more, for its message.
static jk_status fail_all(struct search *search, jk_choice *choice, jk_kernel **tuned)
{
    jk_status status = launch_best(search, true, choice, tuned);
    if (status == JK_OK)
        return JK_OK;
    jk_status restored = backup_restore(&search->backup);
    return restored ? restored : fail(status, "no candidate runs. The first: %s", jk_last_error());
}

static struct hash subject_of(const struct search *search, const struct variant *variant)
{
    const jk_device_info *device = &search->context->device->info;
    struct hash subject = search->candidates.hash;
    if (variant->routine->module_kernel) {
        const struct binary *binary = variant->plain->image->binary;
        hash_add(&subject, binary->code, binary->code_bytes);
    } else {
        hash_add(&subject, &variant->snapshot->identity, sizeof subject);
    }
    hash_add_string(&subject, device->name);
    hash_add_number(&subject, (uint64_t)device->multiprocessors);
    for (size_t i = 0; i < search->count; i++)
        type_hash(variant->types[i], &subject);
    return subject;
}

static jk_status choose(struct search *search, struct hash subject, jk_choice *choice,
                        jk_kernel **tuned)
{
    struct cache *cache = search->context->cache;
    size_t total = candidate_count(&search->candidates);
    if (note_load(cache, subject, &search->best, sizeof search->best) &&
        search->best.number < total) {
        // A header may have changed since, or a larger grid may be past a limit.
        jk_status status = launch_best(search, false, choice, tuned);
        if (status != JK_ERROR_COMPILE && status != JK_ERROR_LIMIT)
            return status;
    }

    jk_status status = time_all(search);
    if (status != JK_OK)
        return status;
    choice->timed = search->timed;
    choice->skipped = (int32_t)total - search->timed;
    if (!search->timed)
        return fail_all(search, choice, tuned);
    note_save(cache, subject, "tuned choice", &search->best, sizeof search->best);
    return launch_best(search, false, choice, tuned);
}

// A module's kernel can have its launch tuned, but cannot be compiled or loaded afresh.
static jk_status check_compiled(const struct search *search, const struct binary *binary)
{
    const jk_tuning *tuning = search->candidates.tuning;
    for (size_t i = 0; i < tuning->tunable_count; i++)
        if (!tuning->tunables[i].effects)
            return fail(JK_ERROR_ARGUMENT,
                        "tunable %zu has no effects, and a module's kernel cannot see its value",
                        i);
    if (search->context->compiler->ops->has_state(binary))
        return fail(JK_ERROR_ARGUMENT, "the kernel's module has variables, and what trial launches "
                                       "write to them cannot be undone");
    return JK_OK;
}

static jk_status tune(struct search *search, jk_choice *choice, jk_kernel **tuned)
{
    struct routine *routine = &search->candidates.kernel->routine;
    if (!(search->binding = malloc(sizeof *search->binding)))
        return fail_memory();
    jk_status status =
        routine_begin(routine, search->args, search->count, search->backup.stream, search->binding);
    if (status != JK_OK)
        return status;

    const struct variant *variant = search->binding->variant;
    for (size_t i = 0; i < search->count && status == JK_OK; i++)
        status = backup_check(variant->types[i], routine->launch_names.params[i]);
    if (status == JK_OK && routine->module_kernel)
        status = check_compiled(search, variant->plain->image->binary);
    if (status == JK_OK)
        status = choose(search, subject_of(search, variant), choice, tuned);
    routine_end(routine);
    return status;
}

jk_status jk_kernel_tune(jk_kernel *kernel, const jk_tuning *tuning, const jk_arg *args,
                         size_t count, jk_choice *choice, jk_kernel **tuned)
{
    REQUIRE_OUTPUT(tuned);
    REQUIRE(kernel);
    REQUIRE(tuning);
    REQUIRE(choice);
    *choice = (jk_choice){};
    jk_context *context = kernel->routine.context;
    struct search search = {context, .args = args, .count = count,
                            .backup.device = context->device};

    // Candidates that fail on the way to a success must not replace the thread's last error.
    char *callers_error = error_take();
    jk_status status = candidates_read(kernel, tuning, &search.candidates);
    if (status == JK_OK)
        status = stream_choose(context, tuning->launch.stream, &search.backup.stream);
    if (status == JK_OK)
        status = stream_need_live(context, search.backup.stream);
    if (status == JK_OK)
        status = tune(&search, choice, tuned);
    free(search.binding);
    backup_free(&search.backup);
    candidates_free(&search.candidates);

    if (status == JK_OK)
        error_restore(callers_error);
    else
        free(callers_error);
    return finish(status);
}
