"""Contexts, streams, graphs and modules, and the binding as a guest in the process."""

import gc
import subprocess
import threading
import weakref
from pathlib import Path

import numpy
import pytest

import jitkiln
from jitkiln import Context, For, Graph, Module, Vector, vector_of


def test_code_headers_and_constants_reach_a_loop(context, tmp_path):
    (tmp_path / "two.h").write_text("constexpr int two = 2;")
    context.add_include_dir(tmp_path)
    context.add_header("three.h", "#include <two.h>\nconstexpr int three = two + 1;")
    context.add_include("three.h")
    context.add_code("int triple(int x) { return three * x; }")
    context.set_constant("gain", numpy.int16(2))
    x, loop = Vector([1], "int"), For("x", "i", "x[i] = gain * triple(x[i]);")
    loop(1, x)
    compiles = context.stats.compiles
    context.set_constant("gain", 10)
    loop(1, x)
    assert (x[0], context.stats.compiles) == (180, compiles)
    with pytest.raises(OverflowError, match="int16"):
        context.set_constant("gain", 2**20)


@pytest.mark.parametrize("background", [False, True])
def test_prepared_launches_compile_nothing(background):
    context = Context(cache_dir="")
    loops = [For("a, x", "i", f"x[i] += a * {k};", context=context) for k in (1, 2)]
    context.prepare([(loop, (1.0, vector_of("float"))) for loop in loops], background=background)
    x = Vector.zeros(1, "float", context=context)
    for loop in loops:
        loop(1, 0.5, x)
    assert (x[0], context.stats.compiles) == (1.5, 1)


def test_a_bundle_stands_in_for_the_compiler(tmp_path):
    command = Path(jitkiln.__file__).parents[2] / "bin/jitkiln"
    if not command.exists():
        pytest.skip("needs the jitkiln command")

    def run(context):
        x = Vector([1], context=context)
        For("x", "i", "x[i] += 41;", context=context)(1, x)
        return x[0], context.stats.compiles

    record, bundle = tmp_path / "record", tmp_path / "bundle"
    recording = Context(record_path=record)
    run(recording)
    architecture = recording.device.architecture
    subprocess.run([command, "bake", record, "--arch", architecture, "-o", bundle], check=True)
    for form in (bundle, bundle.read_bytes()):
        context = Context(cache_dir="")
        context.add_bundle(form)
        assert run(context) == (42, 0)
    with pytest.raises(jitkiln.FileError):
        context.add_bundle(b"not a bundle")


def test_warnings_reach_the_log():
    messages = []
    context = Context(cache_dir="", log=lambda *message: messages.append(message))
    For("", "i", '#warning "mind the gap"', context=context)(1)
    assert any(level == "warning" and "mind the gap" in text for level, text in messages)


def test_wrong_options_and_mixed_contexts_are_refused(context):
    with pytest.raises(jitkiln.ArgumentError, match="abacus"):
        Context("abacus")
    with pytest.raises(TypeError, match="expected a list"):
        Context(compiler_options="-DN=1")
    with pytest.raises(jitkiln.ArgumentError, match="another context"):
        For("x", "i", "")(1, Vector([1], context=Context()))
    assert jitkiln.probe("cpu").architecture == "cpu"


def test_memory_is_given_back_at_once_and_contexts_are_collected():
    context = Context("cpu")
    x = Vector.zeros(100, "int", context=context)
    part = x[:10]
    del x
    assert context.stats.vector_bytes == 400
    del part
    assert (context.stats.vector_bytes, context.stats.peak_vector_bytes) == (0, 400)
    jitkiln.asvector(numpy.zeros(1), context=context)
    watch = weakref.ref(context)
    del context
    gc.collect()
    assert watch() is None


def test_streams_nest_and_events_order_them(context):
    x, add = Vector.zeros(1 << 20, "int"), For("x", "i", "x[i] = 2 * x[i] + 1;")
    with jitkiln.Stream() as outer:
        start = jitkiln.Event().record()
        add(len(x), x)
        done = jitkiln.Event().record()
        with jitkiln.Stream() as inner:
            assert context.stream is inner
            done.hold_back()
            add(len(x), x)
            assert x[-1] == 3
        assert context.stream is outer
    assert context.stream is None and done.reached and start.elapsed_ms(done) >= 0


def test_a_graph_replays_with_new_values():
    x, add = Vector.zeros(1, "float"), For("a, x", "i", "x[i] += a;")
    with Graph() as graph:
        add(1, 1.0, x)
        add(1, 2.0, x)
    assert (x[0], graph.step_count) == (0, 2)
    graph()
    graph.set("a", 10.0)
    graph.set("a", 100, step=1)
    graph()
    assert x[0] == 113
    with pytest.raises(jitkiln.ArgumentError, match="no step has"):
        graph.set("b", 1.0)
    with pytest.raises(OverflowError, match="float32"):
        graph.set("a", 2**24 + 1, step=0)


def test_a_graph_whose_recording_raised_is_abandoned():
    x, add, graph = Vector.zeros(1, "float"), For("a, x", "i", "x[i] += a;"), Graph()
    with pytest.raises(KeyError), graph:
        add(1, 1.0, x)
        raise KeyError
    with pytest.raises(ValueError, match="not been recorded"):
        graph()
    add(1, 2.0, x)
    assert x[0] == 2


SOURCE = """
__device__ float offsets[2];
extern "C" __global__ void shift(float *x, int n, float gain) {
    if (threadIdx.x < n) x[threadIdx.x] = gain * x[threadIdx.x] + offsets[1];
}"""


def test_python_numbers_take_the_types_of_a_modules_parameters(tmp_path):
    (tmp_path / "shift.cu").write_text(SOURCE)
    module, x = Module.from_file(tmp_path / "shift.cu"), Vector([1, 2, 3], "float")
    module.write("offsets", "float", [5, 7])
    module["shift"](1, 32, x, 2, 10)
    assert list(x) == [17, 27, 3]
    assert list(module.read("offsets", "float")) == [5, 7]
    assert module.kernel_names == ["shift(float*, int, float)"]
    with pytest.raises(OverflowError, match="int32"):
        module["shift"](1, 32, x, 2**31, 1.0)
    with pytest.raises(jitkiln.ArgumentError, match="shift"):
        module["absent"]


def test_a_template_is_instantiated_by_its_name():
    source = """template <class A, class B> struct pair {};
                template <class T> __global__ void set(pair<T, T> *, T *x, T a) { *x = a; }"""
    x = Vector.zeros(1, "short")
    Module(source)["set<short>"](1, 1, jitkiln.pointer("void *", 0), x, -3)
    assert x[0] == -3


def test_sources_are_linked():
    caller = "extern __device__ int six(); __global__ void run(int *x) { *x = six(); }"
    x = Vector.zeros(1, "int")
    Module.link([caller, "__device__ int six() { return 6; }"])["run"](1, 1, x)
    assert x[0] == 6


def test_ptx_is_loaded(gpu):
    x = Vector([1], "float")
    Module.load(Module(SOURCE).ptx.encode())["shift"](1, 1, x, numpy.int32(1), numpy.float32(4))
    assert x[0] == 4


def test_other_threads_run_during_a_launch(cpu):
    # The loop ends only when Python code has run after it began.
    flags = numpy.zeros(2, "int32")
    body = "volatile int *at = flags.data(); at[0] = 1; while (!at[1]) {}"
    thread = threading.Thread(target=For("flags", "i", body, context=cpu), args=(1, flags))
    thread.start()
    while not flags[0] and thread.is_alive():
        pass
    flags[1] = 1
    thread.join()
    assert flags[0] == 1


def test_importing_loads_little_and_opens_no_device(run_python):
    script = """
        import sys
        before = set(sys.modules)
        import jitkiln
        print(sorted({"numpy", "typing", "re", "enum"} & (set(sys.modules) - before)))
        try:
            jitkiln.default_context()
        except jitkiln.ArgumentError:
            print("refused")
    """
    assert run_python(script, JITKILN_DEVICE="abacus") == "[]\nrefused"


def test_python_can_exit_with_work_under_way(run_python):
    script = """
        import threading, time, jitkiln
        context = jitkiln.Context(cache_dir="")
        x = jitkiln.Vector.zeros(1, "int", context=context)
        loops = [jitkiln.For("x", "i", f"x[i] = {k};", context=context) for k in range(3)]
        context.prepare([(loop, [x]) for loop in loops[1:]], background=True)
        threading.Thread(target=loops[0], args=(1, x), daemon=True).start()
        capsule = x.__dlpack__()
        jitkiln.Graph(context=context).__enter__()
        time.sleep(0.02)
        print("done")
    """
    assert run_python(script) == "done"


def test_a_forked_child_works_or_is_told_why_not(run_python):
    script = """
        import os, sys, jitkiln
        x, add = jitkiln.Vector.zeros(1 << 20, "int"), jitkiln.For("x", "i", "x[i] += 1;")
        add(len(x), x)
        add.context.prepare([(add, [jitkiln.vector_of("short")])], background=True)
        if os.fork() == 0:
            try:
                add(len(x), x)
                print(x[-1])
            except jitkiln.UnavailableError as error:
                print("fork" in str(error))
            sys.exit()
        print(os.wait()[1], x[-1])
    """
    on_cpu = jitkiln.default_context().device.architecture == "cpu"
    assert run_python(script) == f"{2 if on_cpu else True}\n0 1"


def test_exit_waits_for_a_compile_in_the_background(run_python, tmp_path):
    script = """
        import ctypes, jitkiln
        context = jitkiln.Context()
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(context))  # So that Python never frees it.
        loop = jitkiln.For("x", "i", "x[i] = 7;", context=context)
        context.prepare([(loop, (jitkiln.vector_of("int"),))], background={})
        print(context.stats.disk_hits)
    """
    run_python(script.format(True), JITKILN_CACHE_DIR=str(tmp_path))
    assert run_python(script.format(False), JITKILN_CACHE_DIR=str(tmp_path)) == "1"
