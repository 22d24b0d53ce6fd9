#include <stdlib.h>

#include "api/routine/kernel.h"
#include "api/routine/loop.h"

struct library_entry {
    struct library_entry *next;
    const struct library_routine *source;
    struct routine *routine;
};

static struct routine *find(const struct library *library, const struct library_routine *source)
{
    const struct library_entry *entry = library->entries;
    while (entry && entry->source != source)
        entry = entry->next;
    return entry ? entry->routine : NULL;
}

static jk_status add(jk_context *context, const struct library_routine *source,
                     struct routine **routine)
{
    struct library_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return fail_memory();
    size_t bytes = source->index ? sizeof(jk_for) : sizeof(jk_kernel);
    jk_status status =
        routine_create(context, bytes, source->params, source->index, source->body, routine);
    if (status == JK_OK && (status = routine_set_name(*routine, source->name)) != JK_OK)
        routine_release(*routine);
    if (status != JK_OK) {
        free(entry);
        return status;
    }

    // The context owns the routine, so the routine must not keep the context alive.
    (*routine)->library = source;
    context_release(context);
    *entry = (struct library_entry){context->library.entries, source, *routine};
    context->library.entries = entry;
    return JK_OK;
}

static jk_status obtain(jk_context *context, const struct library_routine *source,
                        struct routine **routine)
{
    struct library *library = &context->library;
    if ((*routine = find(library, source)))
        return JK_OK;
    pthread_mutex_lock(&library->lock);
    jk_status status = (*routine = find(library, source)) ? JK_OK : add(context, source, routine);
    pthread_mutex_unlock(&library->lock);
    return status;
}

jk_status library_loop(jk_context *context, const struct library_routine *routine, jk_for **loop)
{
    struct routine *found = NULL;
    jk_status status = obtain(context, routine, &found);
    *loop = (jk_for *)found;
    return status;
}

jk_status library_kernel(jk_context *context, const struct library_routine *routine,
                         jk_kernel **kernel)
{
    struct routine *found = NULL;
    jk_status status = obtain(context, routine, &found);
    *kernel = (jk_kernel *)found;
    return status;
}

jk_status library_run(jk_context *context, const struct library_routine *routine, int64_t n,
                      const jk_arg *args, size_t count)
{
    jk_for *loop;
    jk_status status = library_loop(context, routine, &loop);
    return status == JK_OK ? error_unfinish(jk_for_launch_n(loop, n, args, count)) : status;
}

void library_free(struct library *library)
{
    workspaces_free(library->workspaces);
    for (struct library_entry *entry; (entry = library->entries); free(entry)) {
        library->entries = entry->next;
        routine_release(entry->routine);
    }
}
