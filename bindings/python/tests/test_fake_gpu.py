"""The GPU's paths on the test suite's fake driver, which runs no code but shows what was asked."""

import textwrap
from pathlib import Path

import pytest

import jitkiln

DRIVER = Path(jitkiln.__file__).parents[2] / "tests/fakes/driver.so"

# Prints how the binding orders streams. The CuPy here has only what the binding reads.
PRELUDE = f"""
import ctypes, sys, types, numpy, jitkiln
from jitkiln import _core

ctypes.CDLL({str(DRIVER)!r})
names = {{0: "default", 0x1000: "theirs"}}

def trace(function, stream_at):
    def traced(*args):
        stream = args[stream_at] if stream_at is not None else None
        print(function, "" if stream_at is None else names[stream.handle] if stream else "current")
        return original(*args)
    original = getattr(_core, function)
    setattr(_core, function, traced)

trace("event_record", 1), trace("stream_wait_event", 0), trace("event_wait", None)

class ndarray:
    host = numpy.zeros(4, "float32")
    data, dtype = types.SimpleNamespace(ptr=host.ctypes.data), host.dtype
    shape, strides = host.shape, host.strides

current = types.SimpleNamespace(ptr=0)
sys.modules["cupy"] = types.SimpleNamespace(
    ndarray=ndarray, cuda=types.SimpleNamespace(get_current_stream=lambda: current))
loop = jitkiln.For("x, y", "i", "y[i] = x[i];")
"""

BEFORE = ["event_record theirs", "stream_wait_event current"]
AFTER = ["event_record current", "stream_wait_event theirs"]


@pytest.fixture
def run(run_python, sm_90):
    if not DRIVER.exists():
        pytest.skip("needs the fake driver")
    return lambda script: run_python(
        PRELUDE + textwrap.dedent(script), JITKILN_DEVICE="cuda", JITKILN_CACHE_DIR=""
    ).splitlines()


def test_a_shared_stream_needs_no_ordering(run):
    assert run("loop(4, ndarray(), ndarray())") == []


def test_another_stream_is_ordered_both_ways_once_for_each_launch_or_replay(run):
    script = """
        current.ptr = 0x1000
        loop(4, ndarray(), ndarray())
        with jitkiln.Graph() as graph:
            loop(4, jitkiln.asvector(ndarray())[::-1], ndarray())
        print("recorded")
        graph()
    """
    assert run(script) == [*BEFORE, *AFTER, "recorded", *BEFORE, *AFTER]


def test_the_host_waits_for_an_array_of_an_unknown_library(run):
    script = """
        interface = ndarray.host.__array_interface__ | {"stream": 0x1000}
        array = types.SimpleNamespace(__cuda_array_interface__=interface)
        loop(4, jitkiln.Vector.zeros(4, "float"), array)
    """
    assert run(script) == [*BEFORE, *AFTER, "event_record current", "event_wait"]


# A class with DLPack's exchange table, as PyTorch's tensor has, around a NumPy array.
TENSOR = """
        from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_void_p, py_object, pythonapi
        pythonapi.PyCapsule_GetPointer.restype = c_void_p
        pythonapi.PyCapsule_New.restype = py_object

        @CFUNCTYPE(c_int, py_object, POINTER(c_void_p))
        def export(tensor, out):
            out[0] = pythonapi.PyCapsule_GetPointer(tensor.capsule, b"dltensor_versioned")
            c_void_p.from_address(out[0] + 16).value = None  # It is never released.
            c_int.from_address(out[0] + 40).value = 2  # It is on a GPU.
            return 0

        @CFUNCTYPE(c_int, c_int, c_int, POINTER(c_void_p))
        def stream(device_type, device, out):
            out[0] = current.ptr if (device_type, device) == (2, 0) else 0
            return 0

        export_at, stream_at = ctypes.cast(export, c_void_p), ctypes.cast(stream, c_void_p)
        table, name = (c_void_p * 7)(1, 0, 0, export_at, 0, 0, stream_at), b"dlpack_exchange_api"

        class Tensor:
            __dlpack_c_exchange_api__ = pythonapi.PyCapsule_New(table, c_char_p(name), None)
            def __init__(self, array, lazy=""):
                self.capsule, self.lazy = py_object(array.__dlpack__(max_version=(1, 0))), lazy
            def is_neg(self): return self.lazy == "neg"
            def is_conj(self): return self.lazy == "conj"
"""


def test_a_tensor_follows_the_current_stream_of_its_library(run):
    script = """
        x, y = Tensor(ndarray.host), Tensor(ndarray.host[:2])
        for current.ptr in (0, 1, 0x1000, 0):
            loop(2, x, y)
    """
    assert run(TENSOR + script) == [*BEFORE, *AFTER]


def test_a_tensor_is_not_mistaken_for_an_earlier_one_in_the_same_memory(run):
    script = """
        host, frozen = numpy.zeros(4, "complex64"), numpy.broadcast_to(ndarray.host, 4)
        arrays = [host, host[:2], host[::2], host.view("double"), host.reshape(4, 1)]
        arrays += [ndarray.host, frozen]
        for each in arrays * 2:
            jitkiln.asvector(Tensor(each))
        print(len(loop.context._borrowed) == len(arrays))
        for lazy in ("neg", "conj"):
            try:
                loop(1, Tensor(host, lazy), Tensor(host))
            except ValueError as error:
                print("resolve_conj" in str(error))
    """
    assert run(TENSOR + script) == ["True"] * 3


def test_python_can_exit_while_nvrtc_compiles(run):
    script = """
        import threading, time
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(loop.context))  # As some library might leak it.
        half, wide = jitkiln.vector_of("half"), jitkiln.vector_of("double")
        loop.ptx(1, ndarray(), ndarray())
        loop.context.prepare([(loop, [half, half])], background=True)
        threading.Thread(target=loop.ptx, args=(1, wide, half), daemon=True).start()
        time.sleep(0.02)
    """
    assert run(script) == []


def test_a_host_array_is_a_clear_error(run):
    script = """
        try:
            loop(4, numpy.zeros(4), ndarray())
        except TypeError as error:
            print(error, *error.__notes__)
    """
    (message,) = run(script)
    assert "host memory" in message and "jitkiln.Vector(array)" in message
    assert message.endswith("in argument 1")
