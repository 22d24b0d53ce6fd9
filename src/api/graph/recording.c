#include "api/graph/recording.h"

#include "api/context.h"

// Not a pthread_t, which a new thread could inherit from one that exited while recording.
static uint64_t thread_number(void)
{
    static _Atomic uint64_t issued;
    static thread_local uint64_t number;
    if (!number)
        number = ++issued;
    return number;
}

jk_status recording_start(jk_context *context, jk_graph *graph)
{
    if (recording_find(context))
        return fail(JK_ERROR_ARGUMENT, "this thread is already recording a graph");

    struct recordings *recordings = &context->recordings;
    pthread_mutex_lock(&recordings->lock);
    bool pushed = array_push(&recordings->list, (struct recording){thread_number(), graph});
    context->detours += pushed;
    pthread_mutex_unlock(&recordings->lock);
    return pushed ? JK_OK : fail_memory();
}

bool recording_stop(jk_context *context, const jk_graph *graph)
{
    struct recordings *recordings = &context->recordings;
    bool found = false;
    pthread_mutex_lock(&recordings->lock);
    for (size_t i = 0; i < recordings->list.count && !found; i++)
        if ((found = recordings->list.items[i].graph == graph))
            recordings->list.items[i] = recordings->list.items[--recordings->list.count];
    context->detours -= found;
    pthread_mutex_unlock(&recordings->lock);
    return found;
}

jk_graph *recording_find(jk_context *context)
{
    if (!context->detours)
        return NULL;

    struct recordings *recordings = &context->recordings;
    jk_graph *graph = NULL;
    pthread_mutex_lock(&recordings->lock);
    for (size_t i = 0; i < recordings->list.count; i++)
        if (recordings->list.items[i].thread == thread_number())
            graph = recordings->list.items[i].graph;
    pthread_mutex_unlock(&recordings->lock);
    return graph;
}

jk_status recording_refuse(jk_context *context)
{
    if (recording_find(context))
        return fail(JK_ERROR_ARGUMENT, "this thread is recording a graph, and this call cannot be "
                                       "a step of it; make it before or after the recording");
    return JK_OK;
}
