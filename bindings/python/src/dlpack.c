// Reading and making DLPack's capsules. What they mean is decided in _foreign.py and _vector.py.
#include "binding.h"

#include "dlpack.h"

static const char LEGACY[] = "dltensor", VERSIONED[] = "dltensor_versioned";

// (address, device type, device, code, bits, lanes, shape, strides, read-only)
static PyObject *describe(const struct dl_tensor *tensor, PyObject *read_only)
{
    return Py_BuildValue("KiiiiiNNO", (uintptr_t)tensor->data + tensor->byte_offset,
                         tensor->device_type, tensor->device_id, tensor->code, tensor->bits,
                         tensor->lanes, int64s_to_tuple(tensor->shape, (size_t)tensor->rank),
                         int64s_to_tuple(tensor->strides, (size_t)tensor->rank), read_only);
}

static PyObject *describe_versioned(const struct dl_versioned *managed)
{
    if (managed->version.major != DL_MAJOR)
        return PyErr_Format(PyExc_BufferError, "DLPack %u is unknown", managed->version.major);
    // What was written to a copy would be lost.
    return describe(&managed->tensor,
                    managed->flags & (DL_READ_ONLY | DL_IS_COPY) ? Py_True : Py_False);
}

// The capsule is not consumed, so its memory is valid while it lives.
static PyObject *py_dlpack_describe(PyObject *module, PyObject *tuple)
{
    (void)module;
    PyObject *capsule;
    if (!PyArg_ParseTuple(tuple, "O", &capsule))
        return NULL;
    if (PyCapsule_IsValid(capsule, VERSIONED))
        return describe_versioned(PyCapsule_GetPointer(capsule, VERSIONED));
    const struct dl_legacy *managed = PyCapsule_GetPointer(capsule, LEGACY);
    return managed ? describe(&managed->tensor, Py_None) : NULL;
}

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

static PyObject *py_exchange_describe(PyObject *module, PyObject *tuple)
{
    (void)module;
    PyObject *capsule, *array;
    const struct dl_exchange *table;
    struct dl_versioned *managed;
    if (!PyArg_UnpackTuple(tuple, NULL, 2, 2, &capsule, &array) ||
        !(table = open_exchange(capsule)) || table->export_tensor(array, &managed) != 0)
        return NULL;
    PyObject *description = describe_versioned(managed);
    if (managed->release)
        managed->release(managed);
    return description;
}

static PyObject *py_exchange_stream(PyObject *module, PyObject *tuple)
{
    (void)module;
    PyObject *capsule;
    int device_type, device_id;
    const struct dl_exchange *table;
    void *stream;
    if (!PyArg_ParseTuple(tuple, "Oii", &capsule, &device_type, &device_id) ||
        !(table = open_exchange(capsule)) ||
        table->current_stream(device_type, device_id, &stream) != 0)
        return NULL;
    return PyLong_FromVoidPtr(stream);
}

struct exported {
    union {
        struct dl_legacy legacy;
        struct dl_versioned versioned;
    };
    int64_t shape[2], strides[2]; // The elements, and the lanes of a float4 or the like.
};

// A consumer may call this from any thread, and even after Python has ended.
static void release(void *exported, PyObject *owner)
{
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(owner);
        PyGILState_Release(state);
    }
    free(exported);
}

static void release_legacy(struct dl_legacy *managed)
{
    release(managed, managed->owner);
}

static void release_versioned(struct dl_versioned *managed)
{
    release(managed, managed->owner);
}

// A consumer that has taken the tensor has renamed the capsule.
static void destroy_capsule(PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, VERSIONED))
        release_versioned(PyCapsule_GetPointer(capsule, VERSIONED));
    else if (PyCapsule_IsValid(capsule, LEGACY))
        release_legacy(PyCapsule_GetPointer(capsule, LEGACY));
}

static bool from_tuple(PyObject *tuple, int32_t count, int64_t *numbers)
{
    for (int32_t i = 0; i < count; i++) {
        PyObject *item = PyTuple_GetItem(tuple, i);
        if (!item || !read_int64(item, &numbers[i]))
            return false;
    }
    return true;
}

// The reverse of dlpack_describe, but with DLPack's flags for its last field.
static PyObject *py_dlpack_export(PyObject *module, PyObject *tuple)
{
    (void)module;
    PyObject *owner, *shape, *strides;
    struct dl_tensor tensor = {0};
    unsigned long long address, flags;
    int is_versioned;
    if (!PyArg_ParseTuple(tuple, "O(KiibbHO!O!K)p", &owner, &address, &tensor.device_type,
                          &tensor.device_id, &tensor.code, &tensor.bits, &tensor.lanes,
                          &PyTuple_Type, &shape, &PyTuple_Type, &strides, &flags, &is_versioned))
        return NULL;
    struct exported *made = malloc(sizeof *made);
    if (!made)
        return PyErr_NoMemory();

    tensor.data = (void *)(uintptr_t)address;
    tensor.rank = (int32_t)Py_MIN((size_t)PyTuple_Size(shape), COUNT_OF(made->shape));
    tensor.shape = made->shape;
    tensor.strides = made->strides;
    if (is_versioned)
        made->versioned =
            (struct dl_versioned){{DL_MAJOR, 0}, owner, release_versioned, flags, tensor};
    else
        made->legacy = (struct dl_legacy){tensor, owner, release_legacy};

    PyObject *capsule = NULL;
    if (from_tuple(shape, tensor.rank, made->shape) &&
        from_tuple(strides, tensor.rank, made->strides))
        capsule = PyCapsule_New(made, is_versioned ? VERSIONED : LEGACY, destroy_capsule);
    if (capsule)
        Py_INCREF(owner);
    else
        free(made);
    return capsule;
}

PyMethodDef dlpack_functions[] = {
    METHOD(dlpack_describe, "capsule"),
    METHOD(dlpack_export, "owner, description, is_versioned"),
    METHOD(exchange_describe, "table, array"),
    METHOD(exchange_stream, "table, device_type, device_id"),
    {0},
};
