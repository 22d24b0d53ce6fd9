// Python objects as the parameters of the library's functions.
#include "binding.h"

PyObject *int64s_to_tuple(const int64_t *numbers, size_t count)
{
    if (!numbers && count)
        return Py_NewRef(Py_None);
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *number = PyLong_FromLongLong(numbers[i]);
        if (!number || PyTuple_SetItem(tuple, (Py_ssize_t)i, number) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static bool read_size(PyObject *object, struct parameter *size)
{
    if (!read_int64(object, &size->number))
        return false;
    if (size->number < 0)
        PyErr_Format(PyExc_ValueError, "a count, size or offset cannot be negative, as %R is",
                     object);
    size->size = (size_t)size->number;
    return size->number >= 0;
}

bool read_dim3(PyObject *object, jk_dim3 *dim)
{
    int64_t *axes[] = {&dim->x, &dim->y, &dim->z};
    if (object == Py_None)
        return true;
    if (!PyTuple_Check(object) && !PyList_Check(object))
        return read_int64(object, &dim->x);

    Py_ssize_t count = PySequence_Size(object);
    if (count < 1 || count > 3) {
        PyErr_Format(PyExc_ValueError, "a size has one to three dimensions, unlike %R", object);
        return false;
    }
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < count; i++) {
        PyObject *item = PySequence_GetItem(object, i);
        ok = item && read_int64(item, axes[i]);
        Py_XDECREF(item);
    }
    // The library takes a y or z of 0 for 1, but whoever wrote it out means an empty grid.
    if ((count > 1 && !dim->y) || (count > 2 && !dim->z))
        dim->x = 0;
    return ok;
}

// Takes `object`, which may be NULL, and keeps it until the call ends.
static PyObject *scratch(struct call *call, PyObject *object)
{
    bool kept = object && call_keep(&call->scratch, object);
    Py_XDECREF(object);
    return kept ? object : NULL;
}

static bool read_text(PyObject *object, struct parameter *text)
{
    return PyArg_Parse(object, "z;expected a str", &text->pointer);
}

static bool read_path(struct call *call, PyObject *object, struct parameter *path)
{
    PyObject *bytes;
    if (object == Py_None)
        return true;
    if (!PyUnicode_FSConverter(object, &bytes) || !scratch(call, bytes))
        return false;
    path->pointer = PyBytes_AsString(bytes);
    return true;
}

static void release_buffer(PyObject *capsule)
{
    PyBuffer_Release(PyCapsule_GetPointer(capsule, NULL));
    free(PyCapsule_GetPointer(capsule, NULL));
}

static bool read_buffer(struct call *call, PyObject *object, int flags, struct parameter *bytes)
{
    if (object == Py_None)
        return true;
    Py_buffer *buffer = calloc(1, sizeof *buffer);
    PyObject *owner = buffer ? PyCapsule_New(buffer, NULL, release_buffer) : PyErr_NoMemory();
    if (!owner)
        free(buffer);
    if (!scratch(call, owner) || PyObject_GetBuffer(object, buffer, flags) < 0)
        return false;
    *bytes = (struct parameter){.pointer = buffer->buf, .size = (size_t)buffer->len};
    return true;
}

// Gives the items of a sequence as a tuple, with room for their C forms in `array`.
static PyObject *open_array(struct call *call, PyObject *object, size_t item_bytes,
                            struct parameter *array)
{
    PyObject *items = PyUnicode_Check(object)
                          ? PyErr_Format(PyExc_TypeError, "expected a list, not %R", object)
                          : scratch(call, PySequence_Tuple(object));
    if (!items)
        return NULL;
    array->size = (size_t)PyTuple_Size(items);
    array->pointer = call_allocate(call, array->size, item_bytes);
    return array->pointer ? items : NULL;
}

static bool read_arg_array(struct call *call, PyObject *object, PyObject *param_kinds,
                           struct parameter *args)
{
    PyObject *items = open_array(call, object, sizeof(jk_arg), args);
    return items && read_args(call, items, 0, args->size, param_kinds, args->pointer);
}

static bool read_one_arg(struct call *call, PyObject *object, jk_arg *arg)
{
    PyObject *alone = scratch(call, PyTuple_Pack(1, object));
    return alone && read_args(call, alone, 0, 1, NULL, arg);
}

static bool read_handle(struct call *call, enum role role, PyObject *object, void **pointer)
{
    struct handle *handle = as_handle(object);
    if (!handle || handle->role != role) {
        PyErr_Format(PyExc_TypeError, "expected a jitkiln.%s, not %R",
                     role == CONTEXT  ? "Context"
                     : role == STREAM ? "Stream"
                     : role == EVENT  ? "Event"
                     : role == GRAPH  ? "Graph"
                     : role == MODULE ? "Module"
                                      : "For or Kernel",
                     Py_TYPE(object));
        return false;
    }
    *pointer = handle->pointer;
    return call_use(call, handle);
}

static bool read_vector_parameter(struct call *call, PyObject *object, bool is_written,
                                  struct parameter *vector)
{
    if (object == Py_None)
        return true;
    struct handle *handle = read_vector(call, object, true);
    if (!handle)
        return false;
    *vector = (struct parameter){.pointer = handle->pointer, .arg = handle->arg};
    if (!is_written || !(handle->arg.flags & JK_ARG_READ_ONLY))
        return true;
    PyErr_SetString(PyExc_ValueError, "the output is read-only");
    return false;
}

bool read_fields(struct call *call, const char *letters, PyObject *tuple, struct parameter *fields)
{
    for (Py_ssize_t i = 0; letters[i]; i++) {
        PyObject *item = PyTuple_GetItem(tuple, i);
        if (!item || !read_parameter(call, letters[i], item, &fields[i]))
            return false;
    }
    return true;
}

// (grid, block, cluster, shared_bytes, shared_bytes_per_thread, cooperative, stream)
static bool read_launch(struct call *call, PyObject *object, struct parameter *launch)
{
    struct parameter in[7] = {};
    jk_launch *made = launch->pointer = call_allocate(call, 1, sizeof *made);
    if (!made || !read_fields(call, "333nnis", object, in))
        return false;
    *made = (jk_launch){.grid = *(jk_dim3 *)in[0].pointer,
                        .block = *(jk_dim3 *)in[1].pointer,
                        .cluster = *(jk_dim3 *)in[2].pointer,
                        .shared_bytes = in[3].size,
                        .shared_bytes_per_thread = in[4].size,
                        .cooperative = in[5].number != 0,
                        .stream = in[6].pointer};
    return true;
}

// (name, instances, init, final)
static bool read_module_options(struct call *call, PyObject *object, struct parameter *options)
{
    struct parameter in[4] = {};
    jk_module_options *made = options->pointer = call_allocate(call, 1, sizeof *made);
    if (!made || !read_fields(call, "tTtt", object, in))
        return false;
    *made = (jk_module_options){.name = in[0].pointer,
                                .instances = in[1].pointer,
                                .instance_count = in[1].size,
                                .init = in[2].pointer,
                                .final = in[3].pointer};
    return true;
}

// (routine, arguments) or (routine, arguments, n). Each gives its Python numbers their types on its
// own.
static bool read_example(struct call *call, PyObject *object, jk_example *example)
{
    PyObject *routine, *arguments;
    if (!PyArg_ParseTuple(object, "OO|L", &routine, &arguments, &example->n))
        return false;
    struct handle *handle = as_handle(routine);
    bool is_loop = handle && handle->role == FOR;
    void *pointer;
    struct parameter args;
    call->kinds = 0;
    if (!read_handle(call, is_loop ? FOR : KERNEL, routine, &pointer) ||
        !read_arg_array(call, arguments, ((struct handle *)routine)->param_kinds, &args))
        return false;
    example->loop = is_loop ? pointer : NULL;
    example->kernel = is_loop ? NULL : pointer;
    example->args = args.pointer;
    example->count = args.size;
    return true;
}

static bool read_item(struct call *call, char letter, PyObject *object, void *item)
{
    struct parameter in[3] = {};
    switch (letter) {
    case 'I':
        return read_int64(object, item);
    case 'T':
        return PyArg_Parse(object, "s;expected a str", item);
    case 'X':
        return read_example(call, object, item);
    case 'S': // (text, path)
        if (!read_fields(call, "tP", object, in))
            return false;
        *(jk_source *)item = (jk_source){.text = in[0].pointer, .path = in[1].pointer};
        return true;
    default: // (name, values, effects)
        if (!read_fields(call, "tIn", object, in))
            return false;
        *(jk_tunable *)item = (jk_tunable){.name = in[0].pointer,
                                           .values = in[1].pointer,
                                           .count = in[1].size,
                                           .effects = (uint32_t)in[2].size};
        return true;
    }
}

static bool read_array(struct call *call, char letter, PyObject *object, size_t item_bytes,
                       struct parameter *array)
{
    if (object == Py_None)
        return true;
    PyObject *items = open_array(call, object, item_bytes, array);
    bool ok = items;
    for (size_t i = 0; ok && i < array->size; i++)
        ok = read_item(call, letter, PyTuple_GetItem(items, (Py_ssize_t)i),
                       (char *)array->pointer + i * item_bytes);
    return ok;
}

bool read_parameter(struct call *call, char letter, PyObject *object, struct parameter *parameter)
{
    switch (letter) {
    case 'C':
        parameter->pointer = object;
        return true;
    case 'i':
        return read_int64(object, &parameter->number);
    case 'n':
        return read_size(object, parameter);
    case 'p':
        parameter->pointer = PyLong_AsVoidPtr(object);
        return parameter->pointer || !PyErr_Occurred();
    case 't':
        return read_text(object, parameter);
    case 'P':
        return read_path(call, object, parameter);
    case 'b':
    case 'B':
        return read_buffer(call, object, letter == 'B' ? PyBUF_WRITABLE : PyBUF_SIMPLE, parameter);
    case '3':
        return (parameter->pointer = call_allocate(call, 1, sizeof(jk_dim3))) &&
               read_dim3(object, parameter->pointer);
    case ARGUMENT:
        return read_one_arg(call, object, &parameter->arg);
    case 'A':
        return read_arg_array(call, object, NULL, parameter);
    case VECTOR:
    case 'w':
        return read_vector_parameter(call, object, letter == 'w', parameter);
    case STREAM:
        if (object != Py_None && !read_handle(call, STREAM, object, &parameter->pointer))
            return false;
        call->stream = as_handle(object);
        return true;
    case 'L':
        return read_launch(call, object, parameter);
    case 'M':
        return read_module_options(call, object, parameter);
    case 'x':
        return (parameter->pointer = call_allocate(call, 1, sizeof(jk_example))) &&
               read_example(call, object, parameter->pointer);
    case 'I':
        return read_array(call, letter, object, sizeof(int64_t), parameter);
    case 'T':
        return read_array(call, letter, object, sizeof(char *), parameter);
    case 'X':
        return read_array(call, letter, object, sizeof(jk_example), parameter);
    case 'S':
        return read_array(call, letter, object, sizeof(jk_source), parameter);
    case 'U':
        return read_array(call, letter, object, sizeof(jk_tunable), parameter);
    default:
        return read_handle(call, (enum role)letter, object, &parameter->pointer);
    }
}
