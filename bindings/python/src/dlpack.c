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

bool dlpack_check_version(const struct dl_versioned *managed)
{
    if (managed->version.major != DL_MAJOR)
        PyErr_Format(PyExc_BufferError, "DLPack %u is unknown", managed->version.major);
    return managed->version.major == DL_MAJOR;
}

PyObject *dlpack_describe_versioned(const struct dl_versioned *managed)
{
    if (!dlpack_check_version(managed))
        return NULL;
    // What was written to a copy would be lost.
    return describe(&managed->tensor,
                    managed->flags & (DL_READ_ONLY | DL_IS_COPY) ? Py_True : Py_False);
}

// The capsule is not consumed, so its memory is valid while it lives.
static PyObject *py_dlpack_describe(PyObject *, PyObject *tuple)
{
    PyObject *capsule;
    if (!PyArg_ParseTuple(tuple, "O", &capsule))
        return NULL;
    if (PyCapsule_IsValid(capsule, VERSIONED))
        return dlpack_describe_versioned(PyCapsule_GetPointer(capsule, VERSIONED));
    const struct dl_legacy *managed = PyCapsule_GetPointer(capsule, LEGACY);
    return managed ? describe(&managed->tensor, Py_None) : NULL;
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
static PyObject *py_dlpack_export(PyObject *, PyObject *tuple)
{
    PyObject *owner, *shape, *strides;
    struct dl_tensor tensor = {};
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
    {},
};
