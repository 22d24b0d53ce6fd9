"""Other libraries' arrays on the CPU device."""

import gc
import weakref

import numpy
import pytest
from numpy.testing import assert_array_equal

import jitkiln
from jitkiln import For, Vector, asvector


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class OldDLPack(OnlyDLPack):
    def __init__(self, array):
        super().__init__(array)
        self.__dlpack__ = lambda stream=None: array.__dlpack__()


@pytest.fixture(scope="module")
def number(cpu):
    return For("x", "i", "x[i] = i + 1;", context=cpu)


LAYOUTS = {
    "whole": lambda a: a,
    "row": lambda a: a[1],
    "column": lambda a: a[:, 2],
    "transposed": lambda a: a.T,
    "backwards": lambda a: a[::-1, 4:0:-2],
    "one element": lambda a: a[1, 1, ...],
    "empty": lambda a: a[:0, ::2],
}


@pytest.mark.parametrize("protocol", [numpy.asarray, OnlyDLPack])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_an_array_is_used_in_place_with_its_strides(number, layout, protocol):
    whole, expected = numpy.zeros((2, 4, 6), "float32")
    part = layout(whole)
    number(part.size, protocol(part))
    layout(expected)[...] = numpy.arange(1, part.size + 1).reshape(part.shape)
    assert_array_equal(whole, expected)


def test_an_array_has_its_indices_and_extents(cpu):
    out, row = numpy.zeros((2, 3)), numpy.broadcast_to(numpy.arange(3.0), (2, 3))
    For("a, b", "i, j", "a(i, j) = b(i, j) + a.extent(1) * i;", context=cpu)(out.shape, out, row)
    assert out.tolist() == [[0, 1, 2], [3, 4, 5]]


def test_a_contiguous_array_of_any_rank_is_a_pointer_to_a_module(cpu):
    grid = numpy.zeros((2, 2), "int32")
    kernel = jitkiln.Module("__global__ void k(int *x) { x[3] = 1; }", context=cpu)["k"]
    kernel(1, 1, grid)
    assert grid[1, 1] == 1
    with pytest.raises(jitkiln.ArgumentError, match="view"):
        kernel(1, 1, grid.T)


def test_the_same_memory_is_not_mistaken_for_an_earlier_array(cpu):
    memory = numpy.arange(4, dtype="int32")
    for array in (memory, memory.view("uint8"), memory[:2], memory[::2]):
        assert_array_equal(asvector(array, context=cpu).numpy(), array, strict=True)


@pytest.mark.parametrize("protocol", [numpy.asarray, OnlyDLPack, OldDLPack])
def test_an_array_that_is_not_known_to_be_writable_is_read_only(cpu, number, protocol):
    array = numpy.ones(2, "float32")
    number(1, array)
    array.flags.writeable = protocol is OldDLPack
    assert list(asvector(protocol(array), context=cpu)) == [1, 1]
    with pytest.raises(jitkiln.CompileError, match="read-only"):
        number(2, protocol(array))


def test_arrays_that_cannot_be_used_are_refused(cpu, number):
    with pytest.raises(ValueError, match="not whole elements"):
        number(1, numpy.zeros(4, "f4, u1")["f0"])
    with pytest.raises(TypeError, match="no type for"):
        number(1, numpy.zeros(4, object))
    with pytest.raises(TypeError, match="masked"):
        number(1, numpy.ma.zeros(4))


def test_views_constants_and_graphs_keep_their_arrays_alive():
    context = jitkiln.Context("cpu")
    arrays = [numpy.full(1, 10**k) for k in range(3)]
    watches = [weakref.ref(array) for array in arrays]
    view = jitkiln.views.permutation(arrays[0], numpy.zeros(1, int), context=context)[:]
    context.set_constant("table", arrays[1])
    out = Vector([0], context=context)
    with jitkiln.Graph(context=context) as graph:
        For("a, b, out", "i", "out[i] = a[i] + table[i] + b[i];", context=context)(
            1, view, arrays[2], out
        )
    del arrays, view
    gc.collect()
    graph()
    assert out[0] == 111 and all(watch() is not None for watch in watches)
    del graph
    assert [watch() is not None for watch in watches] == [False, True, False]


def test_a_vector_shares_its_memory_and_outlives_its_name():
    context = jitkiln.Context("cpu")
    x = Vector([1, 2], "float", context=context)
    shared, direct, copied = numpy.from_dlpack(x), numpy.asarray(x), numpy.from_dlpack(x, copy=True)
    x[0] = 5
    assert not numpy.from_dlpack(jitkiln.read_only(x)).flags.writeable
    x.__dlpack__()
    del x
    assert (list(shared), list(direct), list(copied)) == ([5, 2], [5, 2], [1, 2])
    del shared, direct, copied
    assert context.stats.vector_bytes == 0
    with pytest.raises(BufferError, match="view"):
        numpy.from_dlpack(jitkiln.views.counter(2, context=context))


def test_pytorch_tensors_go_both_ways(cpu, number):
    torch = pytest.importorskip("torch")
    tensor = torch.zeros(2, 3, dtype=torch.bfloat16)
    number(6, tensor.T)
    assert tensor.tolist() == [[1, 3, 5], [2, 4, 6]]
    assert torch.from_dlpack(asvector(tensor[1], context=cpu)).tolist() == [2, 4, 6]
    for lazy in (torch.tensor([1j]).conj(), torch.tensor([1j]).conj().imag):
        with pytest.raises(ValueError, match="resolve_conj"):
            number(1, lazy)


def test_jax_arrays_are_read_only(cpu, number):
    jax = pytest.importorskip("jax")
    array = jax.device_put(numpy.arange(3, dtype="float32"), jax.devices("cpu")[0])
    assert list(asvector(array, context=cpu)) == [0, 1, 2]
    with pytest.raises(jitkiln.CompileError, match="read-only"):
        number(3, array)
