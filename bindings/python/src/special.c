// The functions that do not fit the pattern of functions.h.
#include "binding.h"

static PyObject *py_configure(PyObject *, PyObject *tuple)
{
    if (!PyArg_ParseTuple(tuple, "OOO", &converters, &order_streams, &stranger_type))
        return NULL;
    Py_INCREF(converters);
    Py_INCREF(order_streams);
    Py_INCREF(stranger_type);
    return Py_NewRef(Py_None);
}

static PyObject *py_context_create(PyObject *, PyObject *tuple)
{
    struct call call = {};
    struct parameter in[12] = {};
    struct log *log = NULL;
    jk_context *context = NULL;
    bool ok = read_fields(&call, "CttPPnTPiiiC", tuple, in) &&
              (in[11].pointer == Py_None || (log = log_create(in[11].pointer)));
    jk_options options = {.device = in[1].pointer,
                          .architecture = in[2].pointer,
                          .nvrtc_path = in[3].pointer,
                          .cache_dir = in[4].pointer,
                          .cache_max_bytes = in[5].size,
                          .compiler_options = in[6].pointer,
                          .compiler_option_count = in[6].size,
                          .record_path = in[7].pointer,
                          .debug = (int32_t)in[8].number,
                          .verbose = (int32_t)in[9].number,
                          .cache_shared = (int32_t)in[10].number,
                          .log = log ? log_queue : NULL,
                          .log_user = log};
    ok = ok && call_enter(&call, false) && call_leave(&call, jk_context_create(&options, &context));
    call_end(&call);

    struct handle *made = ok ? handle_create(in[0].pointer, CONTEXT, context) : NULL;
    if (made)
        made->log = log;
    else
        log_destroy(log);
    return (PyObject *)made;
}

// An argument that points into `owner`, which may be NULL.
static PyObject *argument_create(PyObject *type, jk_arg arg, PyObject *owner)
{
    struct handle *made = handle_create(type, ARGUMENT, NULL);
    if (made) {
        made->arg = arg;
        made->owner = Py_XNewRef(owner);
    }
    return (PyObject *)made;
}

static PyObject *py_arg_number(PyObject *, PyObject *tuple)
{
    PyObject *type, *number;
    int kind;
    jk_arg arg;
    if (!PyArg_ParseTuple(tuple, "OiO", &type, &kind, &number))
        return NULL;
    if (kind < JK_KIND_BOOL || kind > JK_KIND_COMPLEX_DOUBLE)
        return PyErr_Format(PyExc_ValueError, "%d is not a kind of number", kind);
    return number_to_arg(number, (jk_kind)kind, &arg) ? argument_create(type, arg, NULL) : NULL;
}

static PyObject *py_arg_value(PyObject *, PyObject *tuple)
{
    PyObject *type, *bytes;
    const char *name;
    if (!PyArg_ParseTuple(tuple, "OsS", &type, &name, &bytes))
        return NULL;
    jk_arg arg = jk_arg_value(name, PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes));
    return argument_create(type, arg, tuple);
}

static PyObject *py_arg_type(PyObject *, PyObject *tuple)
{
    PyObject *type;
    const char *name;
    int is_vector, read_only;
    if (!PyArg_ParseTuple(tuple, "Ospp", &type, &name, &is_vector, &read_only))
        return NULL;
    jk_arg arg = is_vector ? jk_arg_vector_type(name) : jk_arg_type(name);
    return argument_create(type, read_only ? jk_arg_read_only(arg) : arg, tuple);
}

static PyObject *py_arg_operator(PyObject *, PyObject *tuple)
{
    PyObject *type;
    int which;
    if (!PyArg_ParseTuple(tuple, "Oi", &type, &which))
        return NULL;
    return argument_create(type, jk_arg_operator((jk_operator)which), NULL);
}

static PyObject *py_vector_alias(PyObject *, PyObject *tuple)
{
    struct call call = {};
    struct parameter in[5] = {};
    struct handle *source = NULL, *made = NULL;
    if (read_fields(&call, "CcCii", tuple, in) &&
        (source = read_vector(&call, in[2].pointer, in[3].number)) &&
        (made = handle_create(in[0].pointer, VECTOR, NULL))) {
        made->pointer = source->pointer;
        made->owner = Py_NewRef(&source->head);
        made->arg = in[4].number ? jk_arg_read_only(source->arg) : source->arg;
        made->kinds = source->kinds;
        made->context = (struct handle *)Py_NewRef(&source->context->head);
        made->held = Py_XNewRef(call.held);
        made->lenders = Py_XNewRef(call.lenders);
    }
    call_end(&call);
    return (PyObject *)made;
}

// Gives (the tuned kernel, the values, (grid, block, shared bytes, the same for each thread, the
// time in milliseconds, candidates timed, candidates skipped)).
static PyObject *describe_choice(struct handle *tuned, const jk_choice *choice, size_t count)
{
    const jk_launch *launch = &choice->launch;
    jk_dim3 grid = launch->grid, block = launch->block;
    return Py_BuildValue("NN((LLL)(LLL)nndii)", tuned, int64s_to_tuple(choice->values, count),
                         grid.x, Py_MAX(grid.y, 1), Py_MAX(grid.z, 1), block.x, Py_MAX(block.y, 1),
                         Py_MAX(block.z, 1), launch->shared_bytes, launch->shared_bytes_per_thread,
                         choice->time_ms, choice->timed, choice->skipped);
}

static PyObject *py_kernel_tune(PyObject *, PyObject *tuple)
{
    struct call call = {};
    struct parameter in[5] = {};
    struct handle *made = NULL;
    jk_choice choice;
    if (read_fields(&call, "CxL3U", tuple, in) && call_enter(&call, true)) {
        const jk_example *example = in[1].pointer;
        jk_tuning tuning = {.launch = *(jk_launch *)in[2].pointer,
                            .items = *(jk_dim3 *)in[3].pointer,
                            .tunables = in[4].pointer,
                            .tunable_count = in[4].size};
        jk_kernel *tuned;
        if (call_leave(&call, jk_kernel_tune(example->kernel, &tuning, example->args,
                                             example->count, &choice, &tuned)))
            made = handle_create(in[0].pointer, KERNEL, tuned);
        else
            jk_kernel_destroy(tuned);
    }
    if (made)
        made->context = (struct handle *)Py_NewRef(&call.context->head);
    call_end(&call);
    return made ? describe_choice(made, &choice, in[4].size) : NULL;
}

PyMethodDef special_functions[] = {
    METHOD(configure, "converters, order_streams, stranger_type"),
    METHOD(context_create, "cls, device, architecture, nvrtc_path, cache_dir, cache_max_bytes, "
                           "compiler_options, record_path, debug, verbose, cache_shared, log"),
    METHOD(arg_number, "cls, kind, number"),
    METHOD(arg_value, "cls, type, data"),
    METHOD(arg_type, "cls, type, is_vector, read_only"),
    METHOD(arg_operator, "cls, which"),
    METHOD(vector_alias, "cls, context, source, flat, read_only"),
    METHOD(kernel_tune, "cls, example, launch, items, tunables"),
    {},
};
