// What the files of the extension module share. The extension holds the library's handles, turns
// Python objects into arguments and makes the calls; the package above it gives them their form.
//
// A function that returns bool or a PyObject has set a Python exception if it gives false or NULL.
#pragma once

#define Py_LIMITED_API 0x030b0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <jitkiln.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// An entry in a table of functions. Python reads their parameters from the docstring.
// clang-format off
#define METHOD(name, params) {#name, py_##name, METH_VARARGS, #name "(" params ")\n--\n\n"}
// clang-format on

// ---- module.c -----------------------------------------------------------------------------------

// The package's part in a call, which _arguments.py describes.
extern PyObject *converters, *order_streams, *stranger_type;

// The names of the attributes that a launch reads.
extern struct interned {
    PyObject *borrowed, *recordings, *data, *ptr, *dtype, *shape, *strides;
} interned;

// Raises the exception for `status` with the library's last error, unless the status is JK_OK.
bool check(jk_status status);

// ---- handle.c -----------------------------------------------------------------------------------

// Each is also the letter for such a parameter or result in functions.h.
enum role {
    ARGUMENT = 'a', // A jk_arg alone, with nothing to destroy.
    CONTEXT = 'c',
    EVENT = 'e',
    FOR = 'f',
    GRAPH = 'g',
    KERNEL = 'k',
    MODULE = 'm',
    OBJECT = 'o',
    STREAM = 's',
    VECTOR = 'v',
};

struct handle {
    PyObject head;
    enum role role;
    void *pointer;
    PyObject *owner;        // What `pointer` and `arg` are borrowed from, or NULL.
    jk_arg arg;             // Of kind 0 if it cannot be an argument.
    unsigned kinds;         // A bit for each jk_kind of number that it holds.
    struct handle *context; // NULL for a context, and for an argument that suits any.
    PyObject *held;         // What must outlive it, such as another library's array; or NULL.
    PyObject *lenders;      // A sequence with the stream sources of such arrays, or NULL.
    PyObject *param_kinds;  // For a module's kernel: bytes, a jk_kind or 0 for each parameter.
    struct log *log;        // For a context,
    struct handle *next;    // as is this link of the list in process.c.
};

extern PyTypeObject *handle_type;
bool handle_add_type(PyObject *module);

// `object` if it is a handle, else NULL. It sets no exception.
static inline struct handle *as_handle(PyObject *object)
{
    return PyObject_TypeCheck(object, handle_type) ? (struct handle *)object : NULL;
}

// An instance of `type` that owns `pointer`, which is destroyed if none can be made.
struct handle *handle_create(PyObject *type, enum role role, void *pointer);

// ---- process.c ----------------------------------------------------------------------------------

bool process_watch(void);

// These go around every call of the library that can take long.
PyThreadState *release_gil(void);
void retake_gil(PyThreadState *thread);

// Removing gives false for a context that came from the parent process, which must be left alone.
void process_add_context(struct handle *context);
bool process_remove_context(struct handle *context);

// ---- call.c -------------------------------------------------------------------------------------

// One call of the library. It starts zeroed.
struct call {
    struct handle *context;
    struct handle *stream; // NULL for the thread's current one.
    unsigned kinds;        // Of the arguments so far.
    PyObject *held;    // A list of what the work, or the object being made, depends on; or NULL.
    PyObject *lenders; // A list, or NULL.
    PyObject *scratch; // A list of what is needed only until the call ends, or NULL.
    PyObject *after;   // What call_leave is to call, or NULL.
    PyThreadState *thread;
};

// Appends `object` to one of the call's lists.
bool call_keep(PyObject **list, PyObject *object);

// Makes the call depend on whatever `handle` depends on.
bool call_depend_on(struct call *call, const struct handle *handle);

// The same for an argument, whose context the call takes if it has none yet.
static inline bool call_use(struct call *call, struct handle *handle)
{
    if (!call->context)
        call->context = handle->role == CONTEXT ? handle : handle->context;
    call->kinds |= handle->kinds;
    return (!handle->held && !handle->lenders) || handle->role == CONTEXT ||
           call_depend_on(call, handle);
}

// Zeroed memory that lasts until the call ends.
void *call_allocate(struct call *call, size_t count, size_t item_bytes);

// These go around the library's function, which runs without the GIL. If it `queues_work`, that
// work is ordered against the streams of the lenders.
bool call_enter(struct call *call, bool queues_work);
bool call_leave(struct call *call, jk_status status);

static inline void call_end(struct call *call)
{
    Py_XDECREF(call->after);
    Py_XDECREF(call->scratch);
    Py_XDECREF(call->lenders);
    Py_XDECREF(call->held);
}

// ---- argument.c ---------------------------------------------------------------------------------

// A Python number as a scalar of `kind`. One that does not fit is an error.
bool number_to_arg(PyObject *number, jk_kind kind, jk_arg *arg);

// The handle that is or stands for `object`, valid until the call ends. With `flat`, a contiguous
// array of any rank is a plain vector.
struct handle *read_vector(struct call *call, PyObject *object, bool flat);

// Converts the `count` items of a tuple from `first` on. `param_kinds` is as in a handle.
bool read_args(struct call *call, PyObject *tuple, Py_ssize_t first, size_t count,
               PyObject *param_kinds, jk_arg *args);

// ---- parameter.c --------------------------------------------------------------------------------

// A parameter in C. An array is `pointer` and `size`.
struct parameter {
    void *pointer;
    size_t size;
    int64_t number;
    jk_arg arg;
};

// Reads `object` as the parameter that `letter` stands for; see functions.h.
bool read_parameter(struct call *call, char letter, PyObject *object, struct parameter *parameter);

// The same for the items of a tuple, one for each of `letters`.
bool read_fields(struct call *call, const char *letters, PyObject *tuple, struct parameter *fields);

static inline bool read_int64(PyObject *object, int64_t *number)
{
    *number = PyLong_AsLongLong(object);
    return *number != -1 || !PyErr_Occurred();
}

PyObject *int64s_to_tuple(const int64_t *numbers, size_t count); // None for NULL.
bool read_dim3(PyObject *object, jk_dim3 *dim); // None, an integer or a sequence of up to three.

// ---- dlpack.c -----------------------------------------------------------------------------------

struct dl_versioned;
bool dlpack_check_version(const struct dl_versioned *managed);
PyObject *dlpack_describe_versioned(const struct dl_versioned *managed);

// ---- log.c --------------------------------------------------------------------------------------

// The library logs from its own threads, with its locks held, where waiting for the GIL could
// deadlock. So messages are queued, and handed to the receiver when a call returns.
struct log {
    struct message *_Atomic newest;
    PyObject *receiver;
};

struct log *log_create(PyObject *receiver);
void log_destroy(struct log *log);
void log_queue(void *log, jk_log_level level, const char *text);
void log_deliver(struct log *log);

// ---- The rest of the module ---------------------------------------------------------------------

bool launch_add_types(PyObject *module);
extern PyMethodDef library_functions[], special_functions[], dlpack_functions[], borrow_functions[];
