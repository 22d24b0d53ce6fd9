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
