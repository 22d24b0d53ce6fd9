// The driver's launch, for python.py to time among its own: no binding can be faster.
#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include <cuda.h>

// Launches `saxpy` `count` times, in blocks of 256, and gives the first error.
CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count);

// A Python function that ignores its arguments, and repeats the last launch without the GIL.
PyObject *make_repeater(void);

static struct saxpy_call {
    CUfunction saxpy;
    float a;
    CUdeviceptr x, y;
    long n;
} last;

static CUresult launch_last(void)
{
    void *params[] = {&last.a, &last.x, &last.y, &last.n};
    CUlaunchConfig config = {(unsigned)(last.n / 256), 1, 1, 256, 1, 1, 0, NULL, NULL, 0};
    return cuLaunchKernelEx(&config, last.saxpy, params, NULL);
}

CUresult launch_bare(CUfunction saxpy, float a, CUdeviceptr x, CUdeviceptr y, long n, int count)
{
    last = (struct saxpy_call){saxpy, a, x, y, n};
    CUresult result = CUDA_SUCCESS;
    for (int i = 0; i < count && result == CUDA_SUCCESS; i++)
        result = launch_last();
    return result;
}

static PyObject *repeat(PyObject *, PyObject *)
{
    PyThreadState *thread = PyEval_SaveThread();
    CUresult result = launch_last();
    PyEval_RestoreThread(thread);
    return PyLong_FromLong(result);
}

PyObject *make_repeater(void)
{
    static PyMethodDef method = {"repeat", repeat, METH_VARARGS, NULL};
    return PyCFunction_New(&method, NULL);
}
