"""CuPy, PyTorch and JAX on a GPU. Slow kernels make any missing order show as a wrong result."""

import contextlib

import numpy
import pytest

import jitkiln
from jitkiln import For, Vector

pytestmark = pytest.mark.usefixtures("gpu")

N = 1024
DELAY = "for (auto start = clock64(); clock64() - start < 20000000;) {}"


class CuPy:
    def __init__(self):
        self.library = pytest.importorskip("cupy")
        self.from_dlpack = self.library.from_dlpack
        source = f'extern "C" __global__ void stall() {{ {DELAY} }}'
        self.kernel = self.library.RawKernel(source, "stall")

    def full(self, value):
        return self.library.full(N, value, "float32")

    def stall(self):
        self.kernel((1,), (1,), ())

    def new_stream(self):
        return self.library.cuda.Stream(non_blocking=True)


class PyTorch:
    def __init__(self):
        self.library = pytest.importorskip("torch")
        self.from_dlpack = self.library.from_dlpack

    def full(self, value):
        return self.library.full((N,), float(value), device="cuda")

    def stall(self):
        self.library.cuda._sleep(20000000)

    def new_stream(self):
        return self.library.cuda.stream(self.library.cuda.Stream())


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class OnlyInterface:
    def __init__(self, array):
        self.array = array

    @property
    def __cuda_array_interface__(self):
        return self.array.__cuda_array_interface__


@pytest.fixture(params=[CuPy, PyTorch])
def peer(request):
    return request.param()


@pytest.fixture(params=["default", "theirs", "ours", "both"])
def streams(request, peer):
    with contextlib.ExitStack() as stack:
        if request.param in ("theirs", "both"):
            stack.enter_context(peer.new_stream())
        if request.param in ("ours", "both"):
            stack.enter_context(jitkiln.Stream())
        yield


def slow_copy():
    return For("x, y", "i", f"{DELAY} y[i] = x[i];")


@pytest.mark.parametrize("protocol", [lambda x: x, jitkiln.asvector, OnlyDLPack, OnlyInterface])
def test_work_is_ordered_both_ways(peer, streams, protocol):
    if protocol is OnlyInterface and isinstance(peer, PyTorch):
        pytest.skip("PyTorch's array interface names no stream")
    copy, x, y = slow_copy(), peer.full(0), peer.full(0)
    ours = protocol(x), protocol(y)
    for turn in range(1, 4):  # The first turns compile and load, which hides races.
        peer.stall()
        x += 1
        copy(N, *ours)
        assert float(y.sum()) == turn * N


def test_a_temporary_array_is_intact_until_the_launch_has_run(peer, streams):
    copy, y = slow_copy(), peer.full(0)
    for turn in range(1, 4):
        copy(N, peer.full(turn), y)
        peer.full(-1)  # The pool hands out the same memory.
        assert float(y.sum()) == turn * N


def test_a_graph_is_ordered_at_each_replay(peer, streams):
    x, y = peer.full(0), peer.full(0)
    with jitkiln.Graph() as graph:
        slow_copy()(N, x, y)
    for turn in range(1, 4):
        peer.stall()
        x += 1
        graph()
        assert float(y.sum()) == turn * N


def test_an_exported_vector_is_ready_for_its_consumer(peer, streams):
    copy, y = slow_copy(), Vector.zeros(N, "float")
    for turn in range(1, 4):
        copy(N, Vector(numpy.full(N, turn, "float32")), y)
        assert float(peer.from_dlpack(y).sum()) == turn * N


def test_strides_are_honoured(peer):
    grid = peer.full(0)[:12].reshape(3, 4)
    For("a", "i, j", "a(i, j) = 10 * i + j;")((2, 3), grid.T[::2])
    assert grid.tolist() == [[0, 0, 10, 0], [1, 0, 11, 0], [2, 0, 12, 0]]


def test_another_librarys_stream_can_be_ours():
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True) as theirs, jitkiln.Stream.wrap(theirs) as ours:
        assert ours.handle == theirs.ptr
        assert cupy.asarray(Vector([1, 2])).tolist() == [1, 2]


def test_jax_arrays_are_read_and_results_go_back():
    jax = pytest.importorskip("jax")
    if jax.default_backend() != "gpu":
        pytest.skip("needs JAX for CUDA")
    copy, y = slow_copy(), Vector.zeros(N, "float")
    for turn in range(1, 4):
        copy(N, jax.numpy.ones((N, 512)) @ jax.numpy.full(512, float(turn)), y)
        assert float(jax.numpy.from_dlpack(y).sum()) == 512 * turn * N
    with pytest.raises(jitkiln.CompileError, match="read-only"):
        copy(N, y, jax.numpy.zeros(N))


def test_an_array_on_the_wrong_side_is_refused(peer, cpu):
    with pytest.raises(TypeError, match="on a GPU"):
        jitkiln.asvector(peer.full(0), context=cpu)
    with pytest.raises(TypeError, match="host memory"):
        jitkiln.asvector(numpy.zeros(1))
