# The library keeps the last error, the current stream and a graph's recording for each thread, but
# a task can move to another thread whenever it yields. Nothing here yields around a call.

"A failed call: its `status`, such as `JK_ERROR_COMPILE`, and the library's `message`."
struct JitkilnError <: Exception
    status::C.jk_status
    message::String
end

Base.showerror(io::IO, error::JitkilnError) = print(io, error.message)

@noinline fail(status) = throw(JitkilnError(status, unsafe_string(C.jk_last_error())))
check(status) = status == JK_OK ? nothing : fail(status)

const Streams = Vector{Tuple{Context,Stream}}

function task_streams()
    current_task().storage === nothing && return nothing
    return get(task_local_storage(), :jitkiln_streams, nothing)::Maybe{Streams}
end

# Makes the call with the task's streams as the thread's current ones.
@inline function checked(call)
    streams = task_streams()
    return streams === nothing ? check(call()) : checked_on(streams, call)
end

function checked_on(streams::Streams, call::F) where {F}
    try
        for (context, stream) in streams
            isopen(context) && check(C.jk_set_stream(raw(context), raw(stream)))
        end
        return check(call())
    finally
        for (context, _) in streams
            isopen(context) && C.jk_set_stream(raw(context), C_NULL)
        end
    end
end

"""
    with_stream(work, context, stream)

Run `work()` with `stream` as this task's current stream for `context`, on whichever threads it
runs. Other tasks, its own children too, keep theirs.
"""
function with_stream(work, context::Context, stream::Stream)
    streams = [something(task_streams(), Streams()); (context, stream)]
    checked_on(streams, () -> JK_OK) # Refuses a stream of another context now, and not later.
    return task_local_storage(work, :jitkiln_streams, streams)
end

"""
    record(work, context) -> Graph

Record the launches that `work()` makes. The task stays on its thread meanwhile. Should it yield,
what other tasks launch on that thread and context is recorded too.
"""
function record(work, context::Context)
    task = current_task()
    was_sticky, task.sticky = task.sticky, true
    graph = nothing
    try
        graph = jk_graph_begin(context)
        work()
        jk_graph_end(graph)
        return graph
    catch
        graph === nothing || close(graph)
        rethrow()
    finally
        task.sticky = was_sticky
    end
end
