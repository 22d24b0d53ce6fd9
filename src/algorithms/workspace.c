// A job's memory: scratch vectors from the pool, and boards and results from a workspace.
#include "algorithms/workspace.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/thread.h"

enum { MIN_BOARD_WORDS = 64, MIN_RESULT_BYTES = 256, MAX_WATCH_NS = 200000 };

// In a watched result until the kernel stores it. A result that looks the same only takes longer.
static const uint64_t unwritten = 0x7ffda5c37fd3a5c3;

// A vector that borrows its context and its memory.
struct borrowed {
    jk_vector vector;
    struct span span;
};

struct workspace {
    struct workspace *next;
    struct device_stream *stream; // NULL for one that only keeps a captured graph's scratch alive.
    struct storage *board;
    struct storage *result; // Its last word is for watched results alone.
    uint32_t epoch;
    struct borrowed board_vector, result_vector;
};

void workspaces_free(struct workspace *first)
{
    for (struct workspace *workspace; (workspace = first); free(workspace)) {
        first = workspace->next;
        storage_release(workspace->board);
        storage_release(workspace->result);
    }
}

static void put_back(jk_context *context, struct workspace *workspace)
{
    struct library *library = &context->library;
    pthread_mutex_lock(&library->lock);
    workspace->next = library->workspaces;
    library->workspaces = workspace;
    pthread_mutex_unlock(&library->lock);
}

void workspace_return(struct job *job)
{
    if (job->workspace)
        put_back(job->context, job->workspace);
}

static struct workspace *workspace_of(struct job *job)
{
    if (job->workspace || !job_is_ok(job))
        return job_is_ok(job) ? job->workspace : NULL;

    struct library *library = &job->context->library;
    pthread_mutex_lock(&library->lock);
    struct workspace **link = &library->workspaces;
    while (*link && (*link)->stream != job->stream)
        link = &(*link)->next;
    if ((job->workspace = *link))
        *link = job->workspace->next;
    pthread_mutex_unlock(&library->lock);

    if (!job->workspace && (job->workspace = calloc(1, sizeof *job->workspace)))
        job->workspace->stream = job->stream;
    if (!job->workspace)
        job->status = fail_memory();
    return job->workspace;
}

// The caller's graph may be replayed at any time, so the memory lasts as long as the context. It is
// allocated on a stream of its own, to keep that out of the capture.
static jk_status allocate_for_capture(struct job *job, size_t bytes, struct storage **storage)
{
    struct device *device = job->context->device;
    struct device_stream *aside;
    struct workspace *keeper = calloc(1, sizeof *keeper);
    jk_status status =
        keeper ? device->ops->open_stream(device, false, NULL, &aside) : fail_memory();
    if (status != JK_OK) {
        free(keeper);
        return status;
    }
    status = storage_create(device, aside, bytes, storage);
    if (status == JK_OK)
        status = device->ops->wait(device, aside);
    device->ops->close_stream(device, aside);
    keeper->board = storage_retain(*storage);
    put_back(job->context, keeper);
    return status;
}

static jk_status allocate(struct job *job, size_t bytes, struct storage **storage)
{
    struct device *device = job->context->device;
    if (job->mode == STREAM_CAPTURED)
        return allocate_for_capture(job, bytes, storage);
    jk_status status = storage_create(device, job->stream, bytes, storage);
    // Only a graph can take it to another stream.
    if (status == JK_OK && job->mode != STREAM_LIVE)
        status = device->ops->publish(device, job->stream, &(*storage)->usage);
    return status;
}

jk_vector *job_scratch(struct job *job, const struct type *element, int64_t count)
{
    const struct type *type;
    struct storage *storage = NULL;
    jk_vector *vector = NULL;
    if (!job_is_ok(job))
        return NULL;
    jk_status status = vector_type(job->context, element, (size_t)count, &type);
    if (status == JK_OK && count)
        status = allocate(job, (size_t)count * element->bytes, &storage);
    if (status == JK_OK)
        status = vector_over(job->context, type, storage ? storage->address : NULL, (size_t)count,
                             storage, &vector);
    storage_release(storage);
    return job_keep(job, status, &vector);
}

void job_zero(struct job *job, jk_vector *scratch)
{
    struct device *device = job->context->device;
    if (job_is_ok(job) && job->mode != STREAM_LIVE)
        job_check(job, jk_fill(scratch, JK_ARG(0)));
    else if (job_is_ok(job))
        job->status = device->ops->zero(device, job->stream, jk_vector_address(scratch),
                                        (size_t)scratch->count * element_of(scratch)->bytes);
}

static const jk_vector *borrow(struct job *job, struct storage **storage,
                               const struct type *element, int64_t count, struct borrowed *borrowed)
{
    const struct type *type;
    if (!job_is_ok(job) || (job->status = type_span(job->context, element, &type)) != JK_OK)
        return NULL;
    borrowed->span =
        (struct span){.address = *storage ? (*storage)->address : NULL, .count = count};
    borrowed->vector =
        vector_of(job->context, (struct object){type, (char *)&borrowed->span, storage}, count);
    return &borrowed->vector;
}

struct board job_board(struct job *job, int64_t blocks, size_t width)
{
    // The levels above the first add up to less than a 31st of it.
    const struct type *word = &scalar_types[JK_KIND_UINT64];
    int64_t words =
        (blocks + blocks / (JK_WARP - 1) + (blocks > JK_WARP ? JK_TILE_WARPS : 0)) * (int64_t)width;
    if (job->mode != STREAM_LIVE) {
        jk_vector *fresh = job_scratch(job, word, words);
        job_zero(job, fresh);
        return (struct board){JK_ARG(fresh), JK_ARG(1u)};
    }

    struct workspace *workspace = workspace_of(job);
    if (!workspace)
        return (struct board){};
    size_t has_words = workspace->board ? workspace->board->bytes / word->bytes : 0;
    if (has_words < (size_t)words || workspace->epoch + 1 == 1 << JK_EPOCH_BITS) {
        jk_vector *larger = job_scratch(job, word, MAX(words, MIN_BOARD_WORDS));
        job_zero(job, larger);
        if (!job_is_ok(job))
            return (struct board){};
        storage_release(workspace->board);
        workspace->board = storage_retain(larger->object.storages[0]);
        workspace->epoch = 0;
    }
    workspace->epoch++;
    return (struct board){
        JK_ARG(borrow(job, &workspace->board, word, words, &workspace->board_vector)),
        JK_ARG(workspace->epoch)};
}

// In pinned memory, where the host can read it without a copy.
const jk_vector *job_result(struct job *job, const struct type *type, bool wanted)
{
    if (job_is_ok(job) && job->mode != STREAM_LIVE && wanted)
        job->status = stream_need_live(job->context, job->stream);
    if (job->mode != STREAM_LIVE)
        return job_scratch(job, type, 0);

    struct workspace *workspace = workspace_of(job);
    if (!workspace)
        return NULL;
    size_t bytes = (type->bytes / MIN_RESULT_BYTES + 1) * MIN_RESULT_BYTES + sizeof unwritten;
    if (wanted && (!workspace->result || workspace->result->bytes < bytes)) {
        storage_release(workspace->result);
        workspace->result = NULL;
        job->status = storage_create_pinned(job->context->device, bytes, &workspace->result);
    }
    return borrow(job, &workspace->result, type, wanted, &workspace->result_vector);
}

static _Atomic uint64_t *watched_word(const struct workspace *workspace)
{
    return (_Atomic uint64_t *)(workspace->result->address + workspace->result->bytes) - 1;
}

const jk_vector *job_sole_result(struct job *job, const struct type *type)
{
    // Anything larger than a number may be stored in pieces.
    const jk_vector *result = job_result(job, type, true);
    if (job_is_ok(job) && type_is_plain_scalar(type)) {
        *watched_word(job->workspace) = unwritten;
        job->workspace->result_vector.span.address = (void *)watched_word(job->workspace);
    }
    return result;
}

static bool arrives_soon(const struct workspace *workspace, const jk_vector *result)
{
    _Atomic uint64_t *word = watched_word(workspace);
    if (jk_vector_address(result) != word)
        return false;
    for (uint64_t start_ns = monotonic_ns(); *word == unwritten;)
        if (monotonic_ns() - start_ns > MAX_WATCH_NS)
            return false;
    return true;
}

void job_fetch(struct job *job, const jk_vector *result, void *host)
{
    struct device *device = job->context->device;
    if (host && job_is_ok(job) && !arrives_soon(job->workspace, result))
        job->status = device->ops->wait(device, job->stream);
    if (host && job_is_ok(job))
        memcpy(host, jk_vector_address(result), element_of(result)->bytes);
}
