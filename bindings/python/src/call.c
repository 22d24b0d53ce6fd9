// What goes on around each call of the library: keeping things alive, the GIL, and stream order.
#include "binding.h"

bool call_keep(PyObject **list, PyObject *object)
{
    return (*list || (*list = PyList_New(0))) && PyList_Append(*list, object) == 0;
}

static bool add_lenders(struct call *call, PyObject *lenders)
{
    Py_ssize_t count = PySequence_Size(lenders);
    bool ok = count >= 0;
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        PyObject *lender = PySequence_GetItem(lenders, i);
        int known = !lender ? -1 : call->lenders ? PySequence_Contains(call->lenders, lender) : 0;
        ok = known > 0 || (known == 0 && call_keep(&call->lenders, lender));
        Py_XDECREF(lender);
    }
    return ok;
}

bool call_depend_on(struct call *call, const struct handle *handle)
{
    return (!handle->held || handle->held == Py_None || call_keep(&call->held, handle->held)) &&
           (!handle->lenders || add_lenders(call, handle->lenders));
}

void *call_allocate(struct call *call, size_t count, size_t item_bytes)
{
    PyObject *room = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * item_bytes) + 1);
    bool kept = room && call_keep(&call->scratch, room);
    Py_XDECREF(room);
    return kept ? memset(PyByteArray_AsString(room), 0, count * item_bytes) : NULL;
}

// The graph that this thread is recording. If there is none it gives NULL, and sets no exception.
static PyObject *recording_graph(struct handle *context)
{
    PyObject *recordings = PyObject_GetAttr(&context->head, interned.recordings), *graph = NULL;
    if (recordings && PyDict_Size(recordings) > 0) {
        PyObject *thread = PyLong_FromUnsignedLong(PyThread_get_thread_ident());
        graph = thread ? Py_XNewRef(PyDict_GetItemWithError(recordings, thread)) : NULL;
        Py_XDECREF(thread);
    }
    Py_XDECREF(recordings);
    return graph;
}

// Lists in `others` the lenders' streams that are not `ours`.
static bool ask_lenders(PyObject *lenders, PyObject *ours, PyObject **others, bool *must_wait)
{
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < PyList_Size(lenders); i++) {
        PyObject *lender = PyList_GetItem(lenders, i);
        PyObject *theirs = PyObject_CallFunctionObjArgs(lender, ours, NULL);
        int same = theirs ? PyObject_RichCompareBool(theirs, ours, Py_EQ) : -1;
        ok = same > 0 || (same == 0 && call_keep(others, theirs));
        *must_wait |= Py_IS_TYPE(lender, (PyTypeObject *)stranger_type);
        Py_XDECREF(theirs);
    }
    return ok;
}

static bool follow_lenders(struct call *call)
{
    jk_stream *stream = call->stream ? call->stream->pointer : NULL;
    if (!stream && !check(jk_get_stream(call->context->pointer, &stream)))
        return false;
    PyObject *ours = PyLong_FromVoidPtr(jk_stream_handle(stream)), *others = NULL;
    bool must_wait = false, ok = ours && ask_lenders(call->lenders, ours, &others, &must_wait);
    if (ok && (others || must_wait)) {
        call->after = PyObject_CallFunctionObjArgs(
            order_streams, call->context, call->stream ? &call->stream->head : Py_None, ours,
            others ? others : Py_None, must_wait ? Py_True : Py_False, NULL);
        ok = call->after;
    }
    Py_XDECREF(others);
    Py_XDECREF(ours);
    return ok;
}

// Work that is only being recorded is ordered when its graph is replayed.
[[gnu::noinline]] static bool order_before(struct call *call)
{
    // A context depends on the arrays in its constants, which any work may use.
    if (!call_depend_on(call, call->context))
        return false;
    if (!call->held)
        return true;
    PyObject *graph = recording_graph(call->context);
    if (!graph)
        return !PyErr_Occurred() && (!call->lenders || follow_lenders(call));
    PyObject *result = PyObject_CallMethod(graph, "_depend_on", "OO", call->held,
                                           call->lenders ? call->lenders : Py_None);
    bool ok = result;
    Py_XDECREF(result);
    Py_DECREF(graph);
    return ok;
}

bool call_enter(struct call *call, bool queues_work)
{
    struct handle *context = call->context;
    if (queues_work && context && (call->held || context->held) && !order_before(call))
        return false;
    call->thread = release_gil();
    return true;
}

bool call_leave(struct call *call, jk_status status)
{
    retake_gil(call->thread);
    bool ok = status == JK_OK || check(status);
    if (ok && call->after) {
        PyObject *result = PyObject_CallNoArgs(call->after);
        ok = result;
        Py_XDECREF(result);
    }
    if (call->context && call->context->log)
        log_deliver(call->context->log);
    return ok;
}
