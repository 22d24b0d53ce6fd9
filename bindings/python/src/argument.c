// Python objects as jk_args, and the rule that gives Python's numbers their types.
#include "binding.h"

#include <math.h>

#define BIT(kind) (1u << (kind))

static const struct {
    const char *name;
    int64_t lowest;   // For an integer.
    uint64_t highest; //
    int digits;       // For a floating-point type: the bits of its significand,
    double overflow;  // and the least number that rounds to infinity.
} kinds[] = {
    [JK_KIND_BOOL] = {"bool", .highest = 1},
    [JK_KIND_CHAR] = {"char", CHAR_MIN, .highest = CHAR_MAX},
    [JK_KIND_INT8] = {"int8", INT8_MIN, .highest = INT8_MAX},
    [JK_KIND_UINT8] = {"uint8", .highest = UINT8_MAX},
    [JK_KIND_INT16] = {"int16", INT16_MIN, .highest = INT16_MAX},
    [JK_KIND_UINT16] = {"uint16", .highest = UINT16_MAX},
    [JK_KIND_INT32] = {"int32", INT32_MIN, .highest = INT32_MAX},
    [JK_KIND_UINT32] = {"uint32", .highest = UINT32_MAX},
    [JK_KIND_INT64] = {"int64", INT64_MIN, .highest = INT64_MAX},
    [JK_KIND_UINT64] = {"uint64", .highest = UINT64_MAX},
    [JK_KIND_HALF] = {"float16", .digits = 11, .overflow = 0x1.ffep15},
    [JK_KIND_BFLOAT16] = {"bfloat16", .digits = 8, .overflow = 0x1.ffp127},
    [JK_KIND_FLOAT] = {"float32", .digits = 24, .overflow = 0x1.ffffffp127},
    [JK_KIND_DOUBLE] = {"float64", .digits = 53, .overflow = INFINITY},
    [JK_KIND_COMPLEX_FLOAT] = {"complex64", .digits = 24, .overflow = 0x1.ffffffp127},
    [JK_KIND_COMPLEX_DOUBLE] = {"complex128", .digits = 53, .overflow = INFINITY},
};

static bool fail_fit(PyObject *type, PyObject *number, jk_kind kind)
{
    PyErr_Format(type, "%R does not fit in %s", number, kinds[kind].name);
    return false;
}

// Every CUDA host is little-endian, so an integer of any size starts with its low bytes.
static bool integer_to_arg(PyObject *number, jk_kind kind, jk_arg *arg)
{
    if (!PyLong_Check(number))
        return fail_fit(PyExc_TypeError, number, kind);
    int overflow;
    int64_t value = PyLong_AsLongLongAndOverflow(number, &overflow);
    uint64_t bits = overflow > 0 ? PyLong_AsUnsignedLongLong(number) : (uint64_t)value;
    bool fits = overflow > 0 ? !PyErr_Occurred() && bits <= kinds[kind].highest
                : value < 0  ? !overflow && value >= kinds[kind].lowest
                             : bits <= kinds[kind].highest;
    if (!fits) {
        PyErr_Clear();
        return fail_fit(PyExc_OverflowError, number, kind);
    }
    *arg = (jk_arg){.kind = kind, .as.words = {bits}};
    return true;
}

static bool check_exact(PyObject *integer, double value, jk_kind kind)
{
    int exponent;
    double significand = ldexp(frexp(value, &exponent), kinds[kind].digits);
    PyObject *back = PyLong_FromDouble(value);
    int same = back ? PyObject_RichCompareBool(back, integer, Py_EQ) : -1;
    Py_XDECREF(back);
    if (same == 0 || (same > 0 && significand != trunc(significand)))
        return fail_fit(PyExc_OverflowError, integer, kind);
    return same > 0;
}

static bool overflows(double value, jk_kind kind)
{
    return isfinite(value) && fabs(value) >= kinds[kind].overflow;
}

static inline bool floating_to_arg(PyObject *number, double real, double imaginary, jk_kind kind,
                                   jk_arg *arg)
{
    if (overflows(real, kind) || overflows(imaginary, kind))
        return fail_fit(PyExc_OverflowError, number, kind);
    *arg = kind == JK_KIND_FLOAT           ? jk_arg_float((float)real)
           : kind == JK_KIND_DOUBLE        ? jk_arg_double(real)
           : kind == JK_KIND_HALF          ? jk_arg_half(real)
           : kind == JK_KIND_BFLOAT16      ? jk_arg_bfloat16(real)
           : kind == JK_KIND_COMPLEX_FLOAT ? jk_arg_complex_float((float)real, (float)imaginary)
                                           : jk_arg_complex_double(real, imaginary);
    return true;
}

bool number_to_arg(PyObject *number, jk_kind kind, jk_arg *arg)
{
    if (kind < JK_KIND_HALF)
        return integer_to_arg(number, kind, arg);

    bool is_complex = !PyFloat_CheckExact(number) && PyComplex_Check(number);
    if (is_complex && kind < JK_KIND_COMPLEX_FLOAT)
        return fail_fit(PyExc_TypeError, number, kind);
    double real = is_complex ? PyComplex_RealAsDouble(number) : PyFloat_AsDouble(number);
    double imaginary = is_complex ? PyComplex_ImagAsDouble(number) : 0;
    if ((real == -1 && PyErr_Occurred()) ||
        (PyLong_Check(number) && !check_exact(number, real, kind)))
        return false;
    return floating_to_arg(number, real, imaginary, kind, arg);
}

// The widest floating-point type among `present`, or double if there is none.
static jk_kind real_kind(unsigned present)
{
    const unsigned narrow = BIT(JK_KIND_HALF) | BIT(JK_KIND_BFLOAT16);
    if (present & (BIT(JK_KIND_DOUBLE) | BIT(JK_KIND_COMPLEX_DOUBLE)))
        return JK_KIND_DOUBLE;
    if (present & (BIT(JK_KIND_FLOAT) | BIT(JK_KIND_COMPLEX_FLOAT)) || (present & narrow) == narrow)
        return JK_KIND_FLOAT;
    return present & BIT(JK_KIND_HALF)       ? JK_KIND_HALF
           : present & BIT(JK_KIND_BFLOAT16) ? JK_KIND_BFLOAT16
                                             : JK_KIND_DOUBLE;
}

// The narrowest integer type that holds every value of the types in `present`, as NumPy promotes
// them. It is 0 if there is none, if any is not an integer, or if all are bool.
static jk_kind promoted_integer_kind(unsigned present)
{
    const unsigned integers = BIT(JK_KIND_UINT64 + 1) - BIT(JK_KIND_BOOL);
    if (present & ~integers || !(present & ~BIT(JK_KIND_BOOL)))
        return 0;
    int64_t lowest = 0;
    uint64_t highest = 0;
    for (jk_kind kind = JK_KIND_CHAR; kind <= JK_KIND_UINT64; kind++) {
        if (present & BIT(kind)) {
            lowest = Py_MIN(lowest, kinds[kind].lowest);
            highest = Py_MAX(highest, kinds[kind].highest);
        }
    }
    for (jk_kind kind = JK_KIND_INT8; kind <= JK_KIND_UINT64; kind++)
        if (kinds[kind].lowest <= lowest && highest <= kinds[kind].highest)
            return kind;
    return 0;
}

// An int that no integer vectors give a type has that of an index. Beside floating-point elements
// C++ does the rest: it never widens their arithmetic for an integer's sake.
static jk_kind weak_kind(PyObject *number, unsigned present)
{
    if (PyBool_Check(number))
        return JK_KIND_BOOL;
    if (PyComplex_CheckExact(number))
        return real_kind(present) == JK_KIND_DOUBLE ? JK_KIND_COMPLEX_DOUBLE
                                                    : JK_KIND_COMPLEX_FLOAT;
    int overflow = 0;
    if (present & BIT(JK_KIND_UINT64))
        PyLong_AsLongLongAndOverflow(number, &overflow);
    return overflow > 0 ? JK_KIND_UINT64 : JK_KIND_INT64;
}

static bool weak_to_arg(PyObject *number, unsigned present, unsigned in_vectors, jk_arg *arg)
{
    if (PyFloat_CheckExact(number))
        return floating_to_arg(number, PyFloat_AsDouble(number), 0, real_kind(present), arg);
    jk_kind kind = PyLong_CheckExact(number) ? promoted_integer_kind(in_vectors) : 0;
    if (!kind)
        return number_to_arg(number, weak_kind(number, present), arg);
    if (integer_to_arg(number, kind, arg))
        return true;
    if (kind != JK_KIND_INT64) {
        PyErr_Clear();
        PyErr_Format(PyExc_OverflowError,
                     "%R does not fit in %s, the type that an int takes from these vectors; "
                     "pass a size or an offset as numpy.int64(n)",
                     number, kinds[kind].name);
    }
    return false;
}

static bool is_weak(PyObject *object)
{
    return PyFloat_CheckExact(object) || PyLong_CheckExact(object) || PyBool_Check(object) ||
           PyComplex_CheckExact(object);
}

static bool read_numpy_scalar(struct call *call, PyObject *scalar, jk_kind kind, jk_arg *arg)
{
    Py_buffer buffer;
    if (PyObject_GetBuffer(scalar, &buffer, PyBUF_SIMPLE) < 0)
        return false;
    *arg = (jk_arg){.kind = kind};
    memcpy(arg->as.words, buffer.buf, Py_MIN((size_t)buffer.len, sizeof arg->as.words));
    PyBuffer_Release(&buffer);
    call->kinds |= BIT(kind);
    return true;
}

// What `converter` makes of `object`, valid until the call ends.
static PyObject *convert(struct call *call, PyObject *converter, PyObject *object, bool flat)
{
    PyObject *made = PyObject_CallFunctionObjArgs(converter, call->context, object,
                                                  flat ? Py_True : Py_False, NULL);
    struct handle *handle = made ? as_handle(made) : NULL;
    bool is_lent = handle && handle->role == VECTOR;
    bool ok = made && call_keep(is_lent ? &call->held : &call->scratch, made) &&
              (!is_lent || call_keep(&call->held, object));
    Py_XDECREF(made);
    return ok ? made : NULL;
}

struct handle *read_vector(struct call *call, PyObject *object, bool flat)
{
    PyObject *made = object;
    if (!as_handle(object) && !is_weak(object)) {
        PyObject *converter = PyObject_GetItem(converters, (PyObject *)Py_TYPE(object));
        if (!converter || !PyLong_Check(converter))
            made = converter ? convert(call, converter, object, flat) : NULL;
        Py_XDECREF(converter);
        if (!made)
            return NULL;
    }
    struct handle *handle = as_handle(made);
    if (handle && handle->role == VECTOR)
        return call_use(call, handle) ? handle : NULL;
    PyErr_Format(PyExc_TypeError, "expected a vector or an array, not %R", Py_TYPE(object));
    return NULL;
}

static bool read_foreign(struct call *call, PyObject *object, bool flat, jk_arg *arg);

// A Python number is left for later, as an arg of kind 0 that points to it.
static inline bool read_arg(struct call *call, PyObject *object, bool flat, jk_arg *arg)
{
    if (is_weak(object)) {
        *arg = (jk_arg){.as.address = object};
        return true;
    }
    struct handle *handle = as_handle(object);
    if (handle && handle->arg.kind) {
        *arg = handle->arg;
        return call_use(call, handle);
    }
    return read_foreign(call, object, flat, arg);
}

// Not inlined, to keep read_arg small.
[[gnu::noinline]] static bool read_foreign(struct call *call, PyObject *object, bool flat,
                                           jk_arg *arg)
{
    PyObject *converter = PyObject_GetItem(converters, (PyObject *)Py_TYPE(object));
    if (!converter)
        return false;
    bool ok = PyLong_Check(converter)
                  ? read_numpy_scalar(call, object, (jk_kind)PyLong_AsLong(converter), arg)
                  : (object = convert(call, converter, object, flat)) &&
                        read_arg(call, object, flat, arg);
    Py_DECREF(converter);
    return ok;
}

// Says which argument the exception is about, in a note.
static bool blame(size_t index)
{
    PyObject *type, *error, *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    Py_XDECREF(PyObject_CallMethod(error, "add_note", "N",
                                   PyUnicode_FromFormat("in argument %zu", index + 1)));
    PyErr_Restore(type, error, traceback);
    return false;
}

bool read_args(struct call *call, PyObject *tuple, Py_ssize_t first, size_t count,
               PyObject *param_kinds, jk_arg *args)
{
    char *declared = NULL;
    Py_ssize_t declared_count = 0;
    bool is_modules = param_kinds && param_kinds != Py_None;
    if (is_modules && PyBytes_AsStringAndSize(param_kinds, &declared, &declared_count) < 0)
        return false;

    unsigned present = call->kinds, in_vectors = 0;
    for (size_t i = 0; i < count; i++) {
        call->kinds = 0; // To learn those of this argument alone.
        if (!read_arg(call, PyTuple_GetItem(tuple, first + (Py_ssize_t)i), is_modules, &args[i]))
            return count > 1 && blame(i);
        present |= call->kinds;
        if (args[i].kind == JK_KIND_VECTOR)
            in_vectors |= call->kinds;
    }
    call->kinds = present;

    for (size_t i = 0; i < count; i++) {
        if (args[i].kind)
            continue;
        PyObject *number = (PyObject *)args[i].as.address;
        bool ok = i < (size_t)declared_count && declared[i]
                      ? number_to_arg(number, (jk_kind)declared[i], &args[i])
                      : weak_to_arg(number, present, in_vectors, &args[i]);
        if (!ok)
            return count > 1 && blame(i);
    }
    return true;
}
