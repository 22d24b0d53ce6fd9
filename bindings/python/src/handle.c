// Handle: the base of every class that stands for an object of the library.
#include "binding.h"

#include <structmember.h>

PyTypeObject *handle_type;

// Without the GIL, since it may wait for the device or for a compile.
static void destroy(enum role role, void *pointer)
{
    if (!pointer)
        return;
    PyThreadState *thread = release_gil();
    switch (role) {
    case ARGUMENT:
        break;
    case CONTEXT:
        jk_context_destroy(pointer);
        break;
    case EVENT:
        jk_event_destroy(pointer);
        break;
    case GRAPH:
        jk_graph_destroy(pointer);
        break;
    case MODULE:
        jk_module_destroy(pointer);
        break;
    case FOR:
        jk_for_destroy(pointer);
        break;
    case KERNEL:
        jk_kernel_destroy(pointer);
        break;
    case OBJECT:
        jk_object_destroy(pointer);
        break;
    case STREAM:
        jk_stream_destroy(pointer);
        break;
    case VECTOR:
        jk_vector_destroy(pointer);
        break;
    }
    retake_gil(thread);
}

struct handle *handle_create(PyObject *type, enum role role, void *pointer)
{
    struct handle *handle = NULL;
    if (PyType_Check(type) && PyType_IsSubtype((PyTypeObject *)type, handle_type))
        handle = (struct handle *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    else
        PyErr_Format(PyExc_TypeError, "%R is not a class of handles", type);
    if (!handle) {
        destroy(role, pointer);
        return NULL;
    }

    handle->role = role;
    handle->pointer = pointer;
    if (role == VECTOR)
        handle->arg = jk_arg_vector(pointer);
    else if (role == OBJECT)
        handle->arg = jk_arg_object(pointer);
    else if (role == CONTEXT)
        process_add_context(handle);
    return handle;
}

static void handle_dealloc(struct handle *self)
{
    PyTypeObject *type = Py_TYPE(&self->head);
    PyObject_GC_UnTrack(self);
    if (self->role == CONTEXT ? process_remove_context(self) : !self->owner)
        destroy(self->role, self->pointer);
    log_destroy(self->log);
    Py_XDECREF(self->owner);
    Py_XDECREF(self->held);
    Py_XDECREF(self->lenders);
    Py_XDECREF(self->param_kinds);
    Py_XDECREF((PyObject *)self->context);
    PyObject_GC_Del(self);
    Py_DECREF((PyObject *)type);
}

// There is no tp_clear: every cycle also runs through a list or a dictionary.
static int handle_traverse(struct handle *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(&self->head));
    Py_VISIT(self->context);
    Py_VISIT(self->owner);
    Py_VISIT(self->held);
    Py_VISIT(self->lenders);
    Py_VISIT(self->log ? self->log->receiver : NULL);
    return 0;
}

static PyObject *handle_refuse_copy(PyObject *self, PyObject *)
{
    return PyErr_Format(PyExc_TypeError, "%R cannot be pickled or copied", Py_TYPE(self));
}

bool handle_add_type(PyObject *module)
{
    static PyMemberDef members[] = {
        {"context", T_OBJECT, offsetof(struct handle, context), READONLY, "Where it was made."},
        {"_flags", T_USHORT, offsetof(struct handle, arg.flags), READONLY, NULL},
        {"_kinds", T_UINT, offsetof(struct handle, kinds), 0, NULL},
        {"_held", T_OBJECT, offsetof(struct handle, held), 0, NULL},
        {"_lenders", T_OBJECT, offsetof(struct handle, lenders), 0, NULL},
        {"_param_kinds", T_OBJECT, offsetof(struct handle, param_kinds), 0, NULL},
        {},
    };
    static PyMethodDef methods[] = {{"__reduce__", handle_refuse_copy, METH_NOARGS, NULL}, {}};
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, handle_dealloc},
        {Py_tp_traverse, handle_traverse},
        {Py_tp_members, members},
        {Py_tp_methods, methods},
        {},
    };
    static PyType_Spec spec = {
        .name = "jitkiln._core.Handle",
        .basicsize = sizeof(struct handle),
        .flags = Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION,
        .slots = slots,
    };
    handle_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return handle_type && PyModule_AddType(module, handle_type) == 0;
}
