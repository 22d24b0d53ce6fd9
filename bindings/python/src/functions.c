// Makes Python functions of the list in functions.h.
#include "binding.h"

#include <jitkiln/algorithms.h>

enum { MAX_PARAMETERS = 9 };

union result {
    void *pointer; // Reads whichever handle was stored.
    jk_vector *vector;
    jk_object *object;
    jk_for *loop;
    jk_kernel *kernel;
    jk_stream *stream;
    jk_event *event;
    jk_graph *graph;
    jk_module *module;
    int number; // Also reads `shape`.
    jk_shape shape;
    size_t size;
    bool truth;
    double real;
    char *text;
    const char *name;
    jk_device_info device;
    jk_stats stats;
    jk_attributes attributes;
};

enum manner { AT_ONCE, MAY_WAIT, QUEUES_WORK };

struct function {
    const char *letters;
    char result;
    enum manner manner;
    jk_status (*run)(const struct parameter *in, union result *out);
};

static PyObject *text_to_python(const char *text)
{
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace")
                : Py_NewRef(Py_None);
}

// The new object takes over what the call depended on, and a view is read-only if its source is.
static PyObject *adopt(struct call *call, const struct function *function,
                       const struct parameter *in, void *pointer)
{
    struct handle *made = handle_create(in[0].pointer, (enum role)function->result, pointer);
    if (!made)
        return NULL;
    made->context = (struct handle *)Py_NewRef(&call->context->head);
    made->held = Py_XNewRef(call->held);
    made->lenders = Py_XNewRef(call->lenders);
    made->kinds = call->kinds;
    const char *source = strchr(function->letters, VECTOR);
    if (source)
        made->arg.flags = in[source - function->letters].arg.flags;
    return &made->head;
}

static PyObject *result_to_python(char letter, const union result *out)
{
    const jk_device_info *device = &out->device;
    const jk_stats *stats = &out->stats;
    const jk_attributes *kernel = &out->attributes;
    switch (letter) {
    case 'i':
        return PyLong_FromLong(out->number);
    case 'n':
        return PyLong_FromSize_t(out->size);
    case '?':
        return PyBool_FromLong(out->truth);
    case 'd':
        return PyFloat_FromDouble(out->real);
    case 't':
    case 'N':
        return text_to_python(out->name);
    case 'D':
        return Py_BuildValue("ssKKiii", device->name, device->architecture, device->memory_bytes,
                             device->max_shared_bytes, device->multiprocessors,
                             device->max_block_size, device->ordinal);
    case 'S':
        return Py_BuildValue("KKKKKKK", stats->compiles, stats->memory_hits, stats->disk_hits,
                             stats->bundle_hits, stats->compile_ns, stats->vector_bytes,
                             stats->peak_vector_bytes);
    case 'K':
        return Py_BuildValue("KKKiiif", kernel->registers, kernel->local_bytes,
                             kernel->static_shared_bytes, kernel->max_block_size,
                             kernel->block_size, kernel->resident_blocks, kernel->occupancy);
    default:
        return Py_NewRef(Py_None);
    }
}

static PyObject *invoke(const struct function *function, PyObject *tuple)
{
    struct call call = {};
    struct parameter in[MAX_PARAMETERS] = {};
    union result out = {};
    bool ok = read_fields(&call, function->letters, tuple, in);
    if (ok && function->manner == AT_ONCE)
        function->run(in, &out);
    else if (ok)
        ok = call_enter(&call, function->manner == QUEUES_WORK) &&
             call_leave(&call, function->run(in, &out));

    PyObject *result = NULL;
    if (ok)
        result = *function->letters == 'C' ? adopt(&call, function, in, out.pointer)
                                           : result_to_python(function->result, &out);
    if (function->result == 't')
        jk_free(out.text);
    call_end(&call);
    return result;
}

// Parameter `i` as a pointer, a size, a signed number, a jk_arg, an array or an example.
#define P(i) (in[i].pointer)
#define N(i) (in[i].size)
#define I(i) (in[i].number)
#define A(i) (in[i].arg)
#define ARRAY(i) P(i), N(i)
#define X(i) ((const jk_example *)P(i))
#define ARGS(i) X(i)->args, X(i)->count
#define LOOP(i) X(i)->loop, X(i)->n, ARGS(i)

#define GETTER(name, params, letters, returns, statement)                                          \
    ENTRY(name, params, letters, returns, AT_ONCE, ((statement), JK_OK))
#define FUNCTION(name, params, letters, returns, call)                                             \
    ENTRY(name, params, letters, returns, MAY_WAIT, call)
#define WORK(name, params, letters, returns, call)                                                 \
    ENTRY(name, params, letters, returns, QUEUES_WORK, call)

#define ENTRY(name, params, letters, returns, manner, call)                                        \
    static jk_status run_##name(const struct parameter *in, union result *out)                     \
    {                                                                                              \
        (void)in, (void)out;                                                                       \
        return call;                                                                               \
    }                                                                                              \
    static PyObject *py_##name(PyObject *, PyObject *tuple)                                        \
    {                                                                                              \
        static_assert(sizeof(letters) - 1 <= MAX_PARAMETERS, #name " has too many parameters");    \
        return invoke(&(struct function){letters, returns, manner, run_##name}, tuple);            \
    }
#include "functions.h"
#undef ENTRY

#define ENTRY(name, params, ...) METHOD(name, params),
PyMethodDef library_functions[] = {
#include "functions.h" // NOLINT(readability-duplicate-include)
    {},
};
