// Converters for the arrays that are launched on most. Each finds the wrapper that the context has
// already, and asks _foreign.py only for a new one.
#include "binding.h"

#include "dlpack.h"

// The wrapper for `key`. If there is none it gives NULL, and sets no exception.
static PyObject *recall(PyObject *context, PyObject *key)
{
    PyObject *borrowed = PyObject_GetAttr(context, interned.borrowed);
    PyObject *known = borrowed ? Py_XNewRef(PyDict_GetItemWithError(borrowed, key)) : NULL;
    Py_XDECREF(borrowed);
    return known;
}

static bool check_converter_call(Py_ssize_t count)
{
    if (count != 3)
        PyErr_SetString(PyExc_TypeError, "a converter takes (context, array, flat)");
    return count == 3;
}

// ---- CuPy ---------------------------------------------------------------------------------------

// (address, dtype, shape, strides, flat)
static PyObject *cupy_key(PyObject *array, PyObject *flat)
{
    PyObject *data = PyObject_GetAttr(array, interned.data);
    PyObject *owners[] = {data, array, array, array};
    PyObject *names[] = {interned.ptr, interned.dtype, interned.shape, interned.strides};
    PyObject *key = data ? PyTuple_New(COUNT_OF(names) + 1) : NULL;
    for (size_t i = 0; key && i <= COUNT_OF(names); i++) {
        PyObject *item =
            i < COUNT_OF(names) ? PyObject_GetAttr(owners[i], names[i]) : Py_NewRef(flat);
        if (!item || PyTuple_SetItem(key, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(key);
    }
    Py_XDECREF(data);
    return key;
}

static PyObject *convert_cupy(PyObject *borrow, PyObject *const *args, Py_ssize_t count)
{
    PyObject *key = check_converter_call(count) ? cupy_key(args[1], args[2]) : NULL;
    PyObject *vector = key ? recall(args[0], key) : NULL;
    if (!vector && !PyErr_Occurred())
        vector = PyObject_CallFunctionObjArgs(borrow, args[0], key, NULL);
    Py_XDECREF(key);
    return vector;
}

static PyObject *py_cupy_converter(PyObject *, PyObject *tuple)
{
    static PyMethodDef method = {"convert", (PyCFunction)(void (*)(void))convert_cupy,
                                 METH_FASTCALL, NULL};
    PyObject *borrow;
    return PyArg_ParseTuple(tuple, "O", &borrow) ? PyCFunction_New(&method, borrow) : NULL;
}

// ---- DLPack's exchange table --------------------------------------------------------------------

static const struct dl_exchange *open_exchange(PyObject *capsule)
{
    const struct dl_exchange *table = PyCapsule_GetPointer(capsule, "dlpack_exchange_api");
    if (!table)
        return NULL;
    while (table && table->version.major != DL_MAJOR)
        table = table->older;
    if (!table)
        PyErr_SetString(PyExc_BufferError, "the exchange table has no version for DLPack 1");
    return table;
}

// Bytes, which are far quicker to make and to hash than tuples. The table stands for the lender.
static PyObject *tensor_key(const struct dl_exchange *table, const struct dl_versioned *managed,
                            bool flat)
{
    const struct dl_tensor *tensor = &managed->tensor;
    const uint64_t head[] = {
        (uintptr_t)table,
        (uintptr_t)tensor->data + tensor->byte_offset,
        (uint64_t)tensor->device_type << 32 | (uint32_t)tensor->device_id,
        (uint64_t)tensor->rank << 32 | (uint32_t)tensor->lanes << 16 | (uint32_t)tensor->bits << 8 |
            tensor->code,
        managed->flags << 1 | flat,
    };
    size_t shape_bytes = (size_t)tensor->rank * sizeof *tensor->shape;
    size_t stride_bytes = tensor->strides ? shape_bytes : 0;
    PyObject *key =
        PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(sizeof head + shape_bytes + stride_bytes));
    if (!key)
        return NULL;
    char *bytes = memcpy(PyBytes_AsString(key), head, sizeof head);
    if (shape_bytes)
        memcpy(bytes + sizeof head, tensor->shape, shape_bytes);
    if (stride_bytes)
        memcpy(bytes + sizeof head + shape_bytes, tensor->strides, stride_bytes);
    return key;
}

// `question` is a method such as Tensor.is_neg, or None.
static bool check_not_lazy(PyObject *question, PyObject *array)
{
    if (question == Py_None)
        return true;
    PyObject *answer = PyObject_CallFunctionObjArgs(question, array, NULL);
    int is_lazy = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    if (is_lazy > 0)
        PyErr_SetString(PyExc_ValueError,
                        "the tensor's memory lacks its sign; use resolve_conj().resolve_neg()");
    return is_lazy == 0;
}

// `self` holds the arguments of exchange_converter.
static PyObject *convert_tensor(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    enum { TABLE, IS_NEG, IS_CONJ, BORROW };
    const struct dl_exchange *table;
    struct dl_versioned *managed;
    if (!check_converter_call(count) || !(table = open_exchange(PyTuple_GetItem(self, TABLE))) ||
        table->export_tensor(args[1], &managed) != 0)
        return NULL;

    PyObject *context = args[0], *array = args[1], *flat = args[2], *key = NULL;
    if (dlpack_check_version(managed) && check_not_lazy(PyTuple_GetItem(self, IS_NEG), array) &&
        (managed->tensor.code != DL_COMPLEX ||
         check_not_lazy(PyTuple_GetItem(self, IS_CONJ), array)))
        key = tensor_key(table, managed, flat == Py_True);
    PyObject *vector = key ? recall(context, key) : NULL;
    PyObject *description = vector || PyErr_Occurred() ? NULL : dlpack_describe_versioned(managed);
    if (managed->release)
        managed->release(managed);
    if (description)
        vector = PyObject_CallFunctionObjArgs(PyTuple_GetItem(self, BORROW), context, key,
                                              description, flat, NULL);
    Py_XDECREF(description);
    Py_XDECREF(key);
    return vector;
}

static PyObject *py_exchange_converter(PyObject *, PyObject *tuple)
{
    static PyMethodDef method = {"convert", (PyCFunction)(void (*)(void))convert_tensor,
                                 METH_FASTCALL, NULL};
    PyObject *unused;
    return PyArg_ParseTuple(tuple, "OOOO", &unused, &unused, &unused, &unused)
               ? PyCFunction_New(&method, tuple)
               : NULL;
}

// `self` holds the arguments of exchange_lender.
static PyObject *ask_stream(PyObject *self, PyObject *)
{
    const struct dl_exchange *table = open_exchange(PyTuple_GetItem(self, 0));
    void *stream;
    if (!table ||
        table->current_stream(DL_CUDA, (int32_t)PyLong_AsLong(PyTuple_GetItem(self, 1)), &stream))
        return NULL;
    return PyLong_FromVoidPtr(stream);
}

static PyObject *py_exchange_lender(PyObject *, PyObject *tuple)
{
    static PyMethodDef method = {"lender", ask_stream, METH_O, NULL};
    PyObject *table;
    int device;
    return PyArg_ParseTuple(tuple, "Oi", &table, &device) ? PyCFunction_New(&method, tuple) : NULL;
}

PyMethodDef borrow_functions[] = {
    METHOD(cupy_converter, "borrow"),
    METHOD(exchange_converter, "table, is_neg, is_conj, borrow"),
    METHOD(exchange_lender, "table, device"),
    {},
};
