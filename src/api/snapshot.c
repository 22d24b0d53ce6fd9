// Frozen copies of a context's code.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"

void environment_free(struct environment *environment)
{
    for (size_t i = 0; i < environment->headers.count; i++) {
        free((char *)environment->headers.items[i].name);
        free((char *)environment->headers.items[i].text);
    }
    free(environment->headers.items);
    strings_free(&environment->include_dirs);
    strings_free(&environment->options);
}

void snapshot_release(struct snapshot *snapshot)
{
    if (!snapshot || !refs_drop(&snapshot->refs))
        return;
    environment_free(&snapshot->environment);
    free(snapshot->declarations.text);
    free(snapshot);
}

static bool copy_strings(const struct strings *from, struct strings *to, struct hash *hash)
{
    hash_add_number(hash, from->count);
    for (size_t i = 0; i < from->count; i++) {
        hash_add_string(hash, from->items[i]);
        if (!strings_add(to, from->items[i]))
            return false;
    }
    return true;
}

static bool copy_headers(const struct environment *from, struct environment *to, struct hash *hash)
{
    hash_add_number(hash, from->headers.count);
    for (size_t i = 0; i < from->headers.count; i++) {
        struct header header = from->headers.items[i];
        hash_add_string(hash, header.name);
        hash_add_string(hash, header.text);
        if (!array_push(&to->headers, (struct header){}))
            return false;
        header = to->headers.items[i] = (struct header){strdup(header.name), strdup(header.text)};
        if (!header.name || !header.text)
            return false;
    }
    return true;
}

static jk_status fill(struct snapshot *snapshot, const struct code *code, bool debug)
{
    const struct environment *from = &code->environment;
    struct environment *to = &snapshot->environment;
    to->debug = debug;
    hash_add_number(&to->hash, debug);
    if (!copy_headers(from, to, &to->hash) ||
        !copy_strings(&from->options, &to->options, &to->hash))
        return fail_memory();
    snapshot->identity = to->hash; // Folders differ between machines, so it leaves them out.
    if (!copy_strings(&from->include_dirs, &to->include_dirs, &to->hash))
        return fail_memory();

    struct declarations *declarations = &snapshot->declarations;
    jk_status status = declarations_assemble(code->blocks.items, code->blocks.count, declarations);
    hash_add(&snapshot->identity, &declarations->identity, sizeof(struct hash));
    for (size_t i = 0; i < to->headers.count; i++)
        declarations->needs |= text_needs(to->headers.items[i].text);
    for (size_t i = 0; i < code->blocks.count; i++)
        snapshot->constant_count += code->blocks.items[i].kind == BLOCK_CONSTANT;
    return status;
}

static jk_status freeze(const struct code *code, bool debug, struct snapshot **frozen)
{
    struct snapshot *snapshot = malloc(sizeof *snapshot);
    if (!snapshot)
        return fail_memory();
    *snapshot = (struct snapshot){.refs = 1, .generation = code->generation};

    jk_status status = fill(snapshot, code, debug);
    if (status == JK_OK)
        *frozen = snapshot;
    else
        snapshot_release(snapshot);
    return status;
}

jk_status code_snapshot(jk_context *context, bool bare, struct snapshot **snapshot)
{
    struct code *code = &context->code;
    struct code options_alone = {.generation = UINT64_MAX,
                                 .environment.options = code->environment.options};
    struct snapshot **kept = bare ? &code->bare : &code->latest;

    pthread_mutex_lock(&code->lock);
    jk_status status = *kept ? JK_OK : freeze(bare ? &options_alone : code, context->debug, kept);
    *snapshot = *kept;
    if (status == JK_OK)
        refs_add(&(*kept)->refs);
    pthread_mutex_unlock(&code->lock);
    return status;
}

jk_status snapshot_program(const struct snapshot *snapshot, unsigned needs, const char *header,
                           struct program *program)
{
    char *shared;
    jk_status status = shared_assemble(&snapshot->declarations, needs, header, &shared);
    program->environment = &snapshot->environment;
    program->shared = shared;
    program->batchable = !(needs & NEEDS_OWN_PROGRAM);
    hash_add(&program->identity, &snapshot->identity, sizeof snapshot->identity);
    return status;
}
