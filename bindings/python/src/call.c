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

static bool depend_on(struct call *call, const struct handle *handle)
{
    return (!handle->held || handle->held == Py_None || call_keep(&call->held, handle->held)) &&
           (!handle->lenders || add_lenders(call, handle->lenders));
}

bool call_use(struct call *call, struct handle *handle)
{
    if (!call->context)
        call->context = handle->role == CONTEXT ? handle : handle->context;
    call->kinds |= handle->kinds;
    return handle->role == CONTEXT || depend_on(call, handle);
}

void *call_allocate(struct call *call, size_t count, size_t item_bytes)
{
    PyObject *room = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * item_bytes) + 1);
    bool kept = room && call_keep(&call->scratch, room);
    Py_XDECREF(room);
    return kept ? memset(PyByteArray_AsString(room), 0, count * item_bytes) : NULL;
}

static bool order_before(struct call *call)
{
    jk_stream *stream = call->stream ? call->stream->pointer : NULL;
    if (!stream && !check(jk_get_stream(call->context->pointer, &stream)))
        return false;
    PyObject *handle = PyLong_FromVoidPtr(jk_stream_handle(stream));
    if (handle)
        call->after = PyObject_CallFunctionObjArgs(
            order_streams, call->context, call->stream ? &call->stream->head : Py_None, handle,
            call->lenders ? call->lenders : Py_None, call->held, NULL);
    Py_XDECREF(handle);
    return call->after;
}

bool call_enter(struct call *call, bool queues_work)
{
    // A context depends on the arrays in its constants, which any work may use.
    if (queues_work && call->context &&
        (!depend_on(call, call->context) || (call->held && !order_before(call))))
        return false;
    call->thread = release_gil();
    return true;
}

bool call_leave(struct call *call, jk_status status)
{
    retake_gil(call->thread);
    bool ok = check(status);
    if (ok && call->after && call->after != Py_None) {
        PyObject *result = PyObject_CallNoArgs(call->after);
        ok = result;
        Py_XDECREF(result);
    }
    if (call->context && call->context->log)
        log_deliver(call->context->log);
    return ok;
}

void call_end(struct call *call)
{
    Py_XDECREF(call->after);
    Py_XDECREF(call->scratch);
    Py_XDECREF(call->lenders);
    Py_XDECREF(call->held);
}
