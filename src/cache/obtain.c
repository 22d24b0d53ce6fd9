// Takes programs from lookup through compiling to being kept. One program is a list of one.
#include <stdlib.h>
#include <string.h>

#include "cache/claims.h"
#include "cache/dependencies.h"
#include "cache/internal.h"
#include "source/explain.h"

enum stage {
    STAGE_DONE,
    STAGE_MISSING,
    STAGE_CLAIMED_ELSEWHERE, // Another thread or process is compiling it.
    STAGE_REPEAT,            // Of an earlier request in the list.
};

struct job {
    struct batch_job work; // The program, and the outcome wherever it came from.
    enum stage stage;
    struct hash key;
    const struct job *original; // Of a repeat.
    struct manifest *manifest;
    char *bundle_note;
};

struct errand {
    struct cache *cache;
    struct job *jobs;
    size_t count;
    struct batch_job **queue; // Room for all the jobs.
    struct table first_with_key;
    struct claims claims;
};

static void settle(struct job *job, struct binary *binary)
{
    job->work.binary = binary;
    job->stage = binary ? STAGE_DONE : STAGE_MISSING;
}

// A repeat that goes unnoticed for want of memory spoils its batch, which is then redone singly.
static bool is_repeat(struct errand *errand, struct job *job)
{
    size_t number = table_get(&errand->first_with_key, job->key);
    if (number) {
        job->stage = STAGE_REPEAT;
        job->original = &errand->jobs[number - 1];
    } else if (errand->count > 1) {
        table_set(&errand->first_with_key, job->key, (size_t)(job - errand->jobs) + 1);
    }
    return number;
}

static void look_up(struct errand *errand, struct job *job)
{
    struct cache *cache = errand->cache;
    const struct program *program = &job->work.program;
    log_write(cache->log, JK_LOG_VERBOSE, "the source of %s:\n%s%s", program->name, program->shared,
              program->own);

    // Memory comes first because it holds what was rebuilt in place of a bundle's binary.
    struct binary *binary = cache_from_memory(cache, program, job->key);
    if (!binary)
        binary = cache_from_bundles(cache, program, &job->bundle_note);
    if (!binary)
        binary = cache_from_disk(cache, program, job->key, false);
    settle(job, binary);
}

// Without a manifest the program is still compiled, but not kept.
static void find_dependencies(struct cache *cache, struct job *job)
{
    struct program *program = &job->work.program;
    program->dependencies = (struct hash){};
    manifest_release(job->manifest);
    jk_status status =
        dependencies_find(&cache->memory, cache->compiler, program, WITH_TOOLKIT, &job->manifest);
    if (status == JK_OK && !job->manifest->obstacle) {
        program->dependencies = manifest_digest(job->manifest);
        return;
    }
    log_write(cache->log, JK_LOG_WARNING, "%s cannot be cached, and is compiled afresh: %s",
              program->name, job->manifest ? job->manifest->obstacle : jk_last_error());
    manifest_release(job->manifest);
    job->manifest = NULL;
}

static void claim(struct errand *errand, struct job *job)
{
    struct cache *cache = errand->cache;
    if (!cache->store.dir || !job->manifest || cache->compiler->missing)
        return;
    if (claims_take(&errand->claims, &cache->store, job->key))
        // Someone may have finished it since the first look.
        settle(job, cache_from_disk(cache, &job->work.program, job->key, true));
    else
        job->stage = STAGE_CLAIMED_ELSEWHERE;
}

static void await(struct errand *errand, struct job *job)
{
    struct cache *cache = errand->cache;
    log_write(cache->log, JK_LOG_VERBOSE, "%s: waiting for another thread or process to compile it",
              job->work.program.name);
    claims_wait(&errand->claims, job->key);
    settle(job, cache_from_disk(cache, &job->work.program, job->key, false));
    if (job->stage == STAGE_MISSING)
        find_dependencies(cache, job); // The files have had time to change.
}

static void compile_missing(struct errand *errand)
{
    struct cache *cache = errand->cache;
    struct job *end = errand->jobs + errand->count;
    size_t count = 0;
    for (struct job *job = errand->jobs; job < end; job++)
        if (job->stage == STAGE_MISSING)
            errand->queue[count++] = &job->work;
    batch_compile(cache->compiler, errand->queue, count, &cache->costs);

    for (struct job *job = errand->jobs; job < end; job++) {
        if (job->stage != STAGE_MISSING)
            continue;
        job->stage = STAGE_DONE;
        if (job->work.binary && job->manifest)
            cache_keep(cache, &job->work.program, job->key,
                       (struct entry){job->manifest, job->work.binary});
    }
}

static void run(struct errand *errand, bool afresh)
{
    struct job *end = errand->jobs + errand->count;
    for (struct job *job = errand->jobs; job < end; job++) {
        job->key = cache_key(errand->cache, &job->work.program);
        if (!afresh && !is_repeat(errand, job))
            look_up(errand, job);
        if (job->stage == STAGE_MISSING)
            find_dependencies(errand->cache, job);
        if (!afresh && job->stage == STAGE_MISSING)
            claim(errand, job);
    }
    compile_missing(errand);

    // Nobody waits while holding a claim, so nobody can wait in a circle.
    claims_drop(&errand->claims);
    for (struct job *job = errand->jobs; job < end; job++)
        if (job->stage == STAGE_CLAIMED_ELSEWHERE)
            await(errand, job);
    compile_missing(errand);
}

static void log_warnings(struct cache *cache, const struct batch_job *work)
{
    struct text warnings = {};
    explain_diagnostics(work->program.own, work->binary->warnings, &warnings);
    log_write(cache->log, JK_LOG_WARNING, "%s", text_string(&warnings));
    text_free(&warnings);
}

// NULL if there is no memory.
static char *describe_failure(const struct job *job)
{
    struct text text = {};
    explain_diagnostics(job->work.program.own, job->work.message, &text);
    if (job->bundle_note)
        text_format(&text, "\nIt had to be compiled because %s", job->bundle_note);
    char *message;
    text_finish(&text, &message);
    return message;
}

static void answer(struct cache *cache, const struct job *job, struct cache_request *request)
{
    const struct job *source = job->original ? job->original : job;
    const struct batch_job *work = &source->work;
    request->status = work->status;
    if (work->status == JK_OK) {
        request->binary = binary_retain(work->binary);
        if (!job->original && *work->binary->warnings)
            log_warnings(cache, work);
        cache_add_to_record(cache, request->program, true);
    } else if (work->message) {
        request->message = describe_failure(source);
    }
}

static void job_free(struct job *job)
{
    binary_release(job->work.binary);
    free(job->work.message);
    manifest_release(job->manifest);
    free(job->bundle_note);
}

static void obtain(struct cache *cache, struct cache_request *requests, size_t count, bool afresh)
{
    for (size_t i = 0; i < count; i++)
        requests[i] = (struct cache_request){requests[i].program, JK_ERROR_MEMORY, NULL, NULL};
    if (!count)
        return;

    char *callers_error = error_take();
    struct errand errand = {.cache = cache,
                            .jobs = calloc(count, sizeof *errand.jobs),
                            .count = count,
                            .queue = calloc(count, sizeof *errand.queue)};
    if (errand.jobs && errand.queue) {
        for (size_t i = 0; i < count; i++)
            errand.jobs[i] =
                (struct job){.work.program = *requests[i].program, .stage = STAGE_MISSING};
        run(&errand, afresh);
        for (size_t i = 0; i < count; i++)
            answer(cache, &errand.jobs[i], &requests[i]);
        for (size_t i = 0; i < count; i++)
            job_free(&errand.jobs[i]);
    }
    claims_close(&errand.claims);
    table_free(&errand.first_with_key);
    free(errand.queue);
    free(errand.jobs);
    error_restore(callers_error);
}

static jk_status obtain_one(struct cache *cache, const struct program *program, bool afresh,
                            struct binary **binary)
{
    struct cache_request request = {.program = program};
    obtain(cache, &request, 1, afresh);
    *binary = request.binary;
    if (request.status != JK_OK && !request.message)
        return fail_memory();
    if (request.status != JK_OK)
        error_restore(request.message);
    return request.status;
}

jk_status cache_obtain(struct cache *cache, const struct program *program, struct binary **binary)
{
    return obtain_one(cache, program, false, binary);
}

jk_status cache_rebuild(struct cache *cache, const struct program *program, struct binary **binary)
{
    log_write(cache->log, JK_LOG_VERBOSE, "%s: the device rejected its binary", program->name);
    return obtain_one(cache, program, true, binary);
}

void cache_obtain_many(struct cache *cache, struct cache_request *requests, size_t count)
{
    obtain(cache, requests, count, false);
}
