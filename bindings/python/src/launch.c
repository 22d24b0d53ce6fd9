// Calling a loop or a kernel. This is the warm path: with vectors and numbers it allocates nothing
// and runs no Python code.
#include "binding.h"

enum { USUAL_ARGS = 32, MAX_INDICES = 4 };

struct box {
    size_t rank;
    int64_t begin[MAX_INDICES], end[MAX_INDICES];
};

// Converts the items of `tuple` from `first` on, into `usual` if that has room for them.
static inline jk_arg *read_rest(struct call *call, const struct handle *routine, PyObject *tuple,
                                Py_ssize_t first, jk_arg usual[USUAL_ARGS], size_t *count)
{
    *count = (size_t)(PyTuple_Size(tuple) - first);
    jk_arg *args = *count <= USUAL_ARGS ? usual : call_allocate(call, *count, sizeof *args);
    return args && read_args(call, tuple, first, *count, routine->param_kinds, args) ? args : NULL;
}

// Reads the keywords among `names` with `letters`, into `values`.
static bool read_keywords(struct call *call, PyObject *keywords, const char *const *names,
                          const char *letters, struct parameter *values)
{
    PyObject *name, *value;
    for (Py_ssize_t position = 0; PyDict_Next(keywords, &position, &name, &value);) {
        size_t i = 0;
        while (letters[i] && PyUnicode_CompareWithASCIIString(name, names[i]) != 0)
            i++;
        if (!letters[i]) {
            PyErr_Format(PyExc_TypeError, "a launch has no option %R; its arguments go by position",
                         name);
            return false;
        }
        if (!read_parameter(call, letters[i], value, &values[i]))
            return false;
    }
    return true;
}

static bool read_attribute(PyObject *object, const char *name, int64_t *number)
{
    PyObject *value = PyObject_GetAttrString(object, name);
    bool ok = value && read_int64(value, number);
    Py_XDECREF(value);
    return ok;
}

// An argument where a size belongs is most likely a size left out, so this shows the `usage`.
static bool fail_size(const char *usage, PyObject *object)
{
    if (PyErr_ExceptionMatches(PyExc_TypeError)) {
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "%s; got %R", usage, Py_TYPE(object));
    }
    return false;
}

static inline bool read_axis(PyObject *axis, int64_t *begin, int64_t *end)
{
    int64_t step = 1;
    *begin = 0;
    if (!PyRange_Check(axis)) {
        if (!read_int64(axis, end))
            return fail_size("the count or range comes first, as in loop(n, *arguments)", axis);
    } else if (read_attribute(axis, "start", begin) && read_attribute(axis, "stop", end) &&
               read_attribute(axis, "step", &step)) {
        *end = Py_MAX(*begin, *end);
    } else {
        return false;
    }
    if (step == 1 && *end >= *begin)
        return true;
    PyErr_Format(PyExc_ValueError, "a loop runs over a count or a range with step 1, not %R", axis);
    return false;
}

static bool read_box(PyObject *extent, struct box *box)
{
    box->rank = 1;
    if (PyLong_CheckExact(extent) || !PyTuple_Check(extent))
        return read_axis(extent, box->begin, box->end);

    box->rank = (size_t)PyTuple_Size(extent);
    if (box->rank > COUNT_OF(box->end)) {
        PyErr_Format(PyExc_ValueError, "a loop has at most %zu indices", COUNT_OF(box->end));
        return false;
    }
    for (size_t i = 0; i < box->rank; i++)
        if (!read_axis(PyTuple_GetItem(extent, (Py_ssize_t)i), &box->begin[i], &box->end[i]))
            return false;
    return true;
}

static PyObject *call_for(struct handle *self, PyObject *tuple, PyObject *keywords)
{
    if (self->role != FOR || PyTuple_Size(tuple) < 1)
        return PyErr_Format(PyExc_TypeError, "a loop is called as loop(extent, *arguments)");

    static const char *const names[] = {"stream"};
    struct call call = {.context = self->context};
    struct parameter stream = {};
    struct box box;
    jk_arg usual[USUAL_ARGS], *args;
    size_t count;
    bool ok = read_box(PyTuple_GetItem(tuple, 0), &box) &&
              (!keywords || read_keywords(&call, keywords, names, "s", &stream)) &&
              (args = read_rest(&call, self, tuple, 1, usual, &count)) && call_enter(&call, true) &&
              call_leave(&call, jk_for_launch_nd(self->pointer, stream.pointer, box.rank, box.begin,
                                                 box.end, args, count));
    call_end(&call);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static bool read_launch_options(struct call *call, PyObject *keywords, jk_launch *launch)
{
    static const char *const names[] = {"shared_bytes", "shared_bytes_per_thread", "cluster",
                                        "cooperative", "stream"};
    struct parameter values[COUNT_OF(names)] = {};
    if (!read_keywords(call, keywords, names, "nn3is", values))
        return false;
    launch->shared_bytes = values[0].size;
    launch->shared_bytes_per_thread = values[1].size;
    if (values[2].pointer)
        launch->cluster = *(jk_dim3 *)values[2].pointer;
    launch->cooperative = values[3].number != 0;
    launch->stream = values[4].pointer;
    return true;
}

// To the library a block of 0 is one to choose, which here is None.
static bool read_grid_and_block(PyObject *grid, PyObject *block, jk_launch *launch)
{
    const char *usage = "sizes in integers come first, as in kernel(grid, block, *arguments)";
    if (!read_dim3(grid, &launch->grid))
        return fail_size(usage, grid);
    if (!read_dim3(block, &launch->block))
        return fail_size(usage, block);
    if (grid == Py_None)
        PyErr_SetString(PyExc_TypeError, "the grid is None; jitkiln.AUTO fills the device");
    else if (block != Py_None && !launch->block.x)
        PyErr_Format(PyExc_ValueError, "the block %R has no threads; None chooses a size", block);
    else
        return true;
    return false;
}

static PyObject *call_kernel(struct handle *self, PyObject *tuple, PyObject *keywords)
{
    if (self->role != KERNEL || PyTuple_Size(tuple) < 2)
        return PyErr_Format(PyExc_TypeError,
                            "a kernel is called as kernel(grid, block, *arguments)");

    struct call call = {.context = self->context};
    jk_launch launch = {};
    jk_arg usual[USUAL_ARGS], *args;
    size_t count;
    bool ok = read_grid_and_block(PyTuple_GetItem(tuple, 0), PyTuple_GetItem(tuple, 1), &launch) &&
              (!keywords || read_launch_options(&call, keywords, &launch)) &&
              (args = read_rest(&call, self, tuple, 2, usual, &count)) && call_enter(&call, true) &&
              call_leave(&call, jk_kernel_launch(self->pointer, &launch, args, count));
    call_end(&call);
    return ok ? Py_NewRef(Py_None) : NULL;
}

static bool add_type(PyObject *module, const char *name, void *call)
{
    PyType_Slot slots[] = {{Py_tp_call, call}, {}};
    PyType_Spec spec = {.name = name,
                        .flags = Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                        .slots = slots};
    PyObject *type = PyType_FromSpecWithBases(&spec, (PyObject *)handle_type);
    bool ok = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return ok;
}

bool launch_add_types(PyObject *module)
{
    return add_type(module, "jitkiln._core.ForHandle", call_for) &&
           add_type(module, "jitkiln._core.KernelHandle", call_kernel);
}
