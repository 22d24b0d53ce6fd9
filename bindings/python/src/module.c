// The module itself, and its exceptions.
#include "binding.h"

PyObject *converters, *order_streams, *stranger_type;
struct interned interned;

static PyObject *errors[JK_ERROR_FILE + 1];

bool check(jk_status status)
{
    if (status == JK_OK)
        return true;

    // The names of C functions mean nothing to the caller.
    const char *text = jk_last_error();
    size_t name_length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    if (strncmp(text, "jk_", 3) == 0 && strncmp(text + name_length, ": ", 2) == 0)
        text += name_length + 2;
    const char *advice = status == JK_ERROR_ARGUMENT ? strstr(text, "; see jk_") : NULL;
    Py_ssize_t length = advice ? advice - text : (Py_ssize_t)strlen(text);

    PyObject *message = PyUnicode_DecodeUTF8(text, length, "backslashreplace");
    PyObject *error = message ? PyObject_CallFunctionObjArgs(errors[status], message, NULL) : NULL;
    if (error && (status != JK_ERROR_COMPILE || PyObject_SetAttrString(error, "log", message) == 0))
        PyErr_SetObject(errors[status], error);
    Py_XDECREF(error);
    Py_XDECREF(message);
    return false;
}

static bool add_errors(PyObject *module)
{
    const struct {
        const char *name, *doc;
        PyObject *also;
    } kinds[] = {
        [JK_OK] = {"jitkiln.Error", "The base of the library's exceptions.", PyExc_Exception},
        [JK_ERROR_ARGUMENT] = {"jitkiln.ArgumentError", "The call's own input is wrong.",
                               PyExc_ValueError},
        [JK_ERROR_COMPILE] = {"jitkiln.CompileError",
                              "The source does not compile. `log` holds the diagnostics.", NULL},
        [JK_ERROR_MEMORY] = {"jitkiln.OutOfMemoryError", "Host or device memory ran out.",
                             PyExc_MemoryError},
        [JK_ERROR_LIMIT] = {"jitkiln.LimitError", "Past a limit of the library or device.", NULL},
        [JK_ERROR_UNAVAILABLE] = {"jitkiln.UnavailableError",
                                  "No driver, device or compiler, or the device cannot do that.",
                                  NULL},
        [JK_ERROR_DEVICE] = {"jitkiln.DeviceError", "The driver failed, or code faulted.", NULL},
        [JK_ERROR_FILE] = {"jitkiln.FileError", "A file cannot be read or written, or is damaged.",
                           PyExc_OSError},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        PyObject *first = i == JK_OK ? kinds[i].also : errors[JK_OK];
        PyObject *bases = PyTuple_Pack(i != JK_OK && kinds[i].also ? 2 : 1, first, kinds[i].also);
        errors[i] =
            bases ? PyErr_NewExceptionWithDoc(kinds[i].name, kinds[i].doc, bases, NULL) : NULL;
        Py_XDECREF(bases);
        if (PyModule_AddObjectRef(module, strchr(kinds[i].name, '.') + 1, errors[i]) < 0)
            return false;
    }
    return true;
}

static bool intern_names(void)
{
    return (interned.borrowed = PyUnicode_InternFromString("_borrowed")) &&
           (interned.recordings = PyUnicode_InternFromString("_recordings")) &&
           (interned.data = PyUnicode_InternFromString("data")) &&
           (interned.ptr = PyUnicode_InternFromString("ptr")) &&
           (interned.dtype = PyUnicode_InternFromString("dtype")) &&
           (interned.shape = PyUnicode_InternFromString("shape")) &&
           (interned.strides = PyUnicode_InternFromString("strides"));
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "jitkiln._core", .m_size = -1,
                                     .m_methods = library_functions};
    PyObject *module = PyModule_Create(&definition);
    if (module && process_watch() && intern_names() && add_errors(module) &&
        handle_add_type(module) && launch_add_types(module) &&
        PyModule_AddFunctions(module, special_functions) == 0 &&
        PyModule_AddFunctions(module, dlpack_functions) == 0 &&
        PyModule_AddFunctions(module, borrow_functions) == 0 &&
        PyModule_AddIntConstant(module, "AUTO", JK_AUTO) == 0 &&
        PyModule_AddStringConstant(module, "VERSION", jk_version()) == 0)
        return module;
    Py_XDECREF(module);
    return NULL;
}
