"""Loops and kernels, and the types that Python's numbers get."""

import enum

import numpy
import pytest
from numpy.testing import assert_array_equal

import jitkiln
from jitkiln import For, Kernel, Vector, value_of, vector_of

SAXPY = "y[i] = a * x[i] + y[i];"


@pytest.mark.parametrize("dtype", ["float16", "float32", "complex64", "uint8"])
def test_one_loop_serves_each_type_with_a_python_number(dtype):
    x = numpy.arange(100).astype(dtype)
    y = Vector(numpy.ones_like(x))
    For("a, x, y", "i", SAXPY)(100, 2, Vector(x), y)
    assert_array_equal(y.numpy(), 2 * x + 1, strict=True)


def test_loops_run_over_ranges_and_boxes():
    out = Vector.zeros(6, "int")
    mark = For("out", "i", "out[i + 2] += 1;")
    mark(range(-2, 1), out)
    mark(range(3, 1), out)
    mark(numpy.int8(2), out)
    assert list(out) == [1, 1, 2, 1, 0, 0]
    For("out", "i, j", "out[i * 3 + j - 1] = 10 * i + j;")((2, range(1, 4)), out)
    assert list(out) == [1, 2, 3, 11, 12, 13]


def test_a_wrong_call_names_its_fault():
    loop, x = For("a, x", "i", "x[i] = a;"), Vector.zeros(1, "int")
    for extent in (-1, range(0, 4, 2), (1, 1), (1,) * 5):
        with pytest.raises(ValueError, match=r"step 1|indices"):
            loop(extent, 1, x)
    with pytest.raises(jitkiln.ArgumentError, match=r"^the loop takes 2 arguments \(a, x\)"):
        loop(1, x)
    with pytest.raises(TypeError, match=r"a list cannot be an .*Vector.*\nin argument 2"):
        loop(1, 1, [0])
    with pytest.raises(TypeError, match="no option 'x'"):
        loop(1, 1, x=x)
    with pytest.raises(TypeError, match="Stream"):
        loop(1, 1, x, stream=3)
    with pytest.raises(TypeError, match="extent"):
        loop()
    with pytest.raises(ValueError, match="null character"):
        For("x", "i", "x[i] = 1;\0")


def test_a_loop_without_its_count_says_that_it_comes_first():
    loop, x = For("x, a", "i", "x[i] = a;"), Vector.zeros(2, "float")
    for first in (x, numpy.zeros(2), 2.0):
        with pytest.raises(TypeError, match="count or range comes first"):
            loop(first, 1.0)


def test_too_few_counts_are_refused_without_naming_a_c_function():
    with pytest.raises(jitkiln.ArgumentError, match=r"indices number 2 and the range's 1$"):
        For("x", "i, j", "x[i] = j;")(1, Vector.zeros(1, "int"))


def test_a_wrong_example_is_told_the_form():
    loop, x = For("x", "i", "x[i] = 1;"), Vector.zeros(1, "int")
    for example in (loop, (loop,), (loop, x), [loop, [x]], (loop, [x], 1, 1)):
        with pytest.raises(TypeError, match=r"as in prepare\(\[\(loop, \(x,\)\)\]\)"):
            loop.context.prepare([example])


def test_a_compile_error_carries_the_log():
    loop = For("x", "i", "\nx[i] = missing;", name="broken")
    with pytest.raises(jitkiln.CompileError) as caught:
        loop(1, Vector.zeros(1, "int"))
    assert "broken:2:" in caught.value.log and "missing" in str(caught.value)


def test_more_arguments_than_the_stack_holds_arrive():
    names, out = [f"a{i}" for i in range(40)], Vector.zeros(1, "int")
    For(", ".join(["out", *names]), "i", f"out[0] = {' + '.join(names)};")(1, out, *range(40))
    assert out[0] == sum(range(40))


class Colour(enum.IntEnum):
    RED = 1


@pytest.mark.parametrize(
    ("number", "others", "expected"),
    [
        (2.0, ["float"], "float"),
        (2.0, ["half"], "half"),
        (2.0, ["bfloat16"], "bfloat16"),
        (2.0, ["half", "bfloat16"], "float"),
        (2.0, ["float", "double"], "double"),
        (2.0, ["float", "int64_t"], "float"),
        (2.0, ["int"], "double"),
        (2.0, ["complex<float>"], "float"),
        (2.0, ["float4"], "float"),
        (2j, ["float"], "complex<float>"),
        (2j, ["int"], "complex<double>"),
        (2, ["uint8_t"], "uint8_t"),
        (2, ["bool", "uint16_t"], "uint16_t"),
        (2, ["uint8_t", "int8_t"], "int16_t"),
        (2, ["unsigned", "int"], "int64_t"),
        (2, ["uint64_t"], "uint64_t"),
        (2, ["uint64_t", "int"], "int64_t"),
        (2, ["bool"], "int64_t"),
        (2, [], "int64_t"),
        (2, ["uint8_t", "float"], "int64_t"),
        (2, ["float"], "int64_t"),
        (2**63, ["uint64_t", "float"], "uint64_t"),
        (True, ["float"], "bool"),
        (Colour.RED, ["float"], "int64_t"),
        (numpy.float64(2), ["float"], "double"),
        (numpy.uint16(2), ["float"], "uint16_t"),
        (numpy.True_, ["float"], "bool"),
        (jitkiln.value("float32", 2), ["double"], "float"),
    ],
)
def test_a_number_gets_its_type(number, others, expected):
    # It does not compile, which is quick, and the message lists the arguments' types.
    loop = For(", ".join(["a", *"xy"[: len(others)]]), "i", "#include <absent>")

    def described(argument):
        with pytest.raises(jitkiln.CompileError, match="with a: ") as caught:
            loop.shape(1, argument, *map(vector_of, others))
        return caught.value.log

    assert described(number) == described(value_of(expected))


def test_a_python_float_keeps_a_float32_loop_in_float32(sm_90):
    loop = For("a, x, y", "i", SAXPY, context=sm_90)
    x = vector_of("float32")
    assert "f64" not in loop.ptx(1, 0.1, x, x) + loop.ptx(1, 3, x, x)
    assert "f64" in loop.ptx(1, numpy.float64(0.1), x, x)


def test_an_int_wraps_with_integer_vectors_as_in_numpy():
    host = numpy.arange(2**32 - 4, 2**32, dtype="uint32")
    x = Vector(host)
    For("k, x", "i", "x[i] = x[i] * k >> 16;")(len(x), 2654435761, x)
    assert_array_equal(x.numpy(), host * 2654435761 >> 16, strict=True)


def test_an_int_must_fit_the_integer_vectors():
    loop, x = For("n, x", "i", "x[i] = n / 10;"), Vector.zeros(1, "uint8")
    for number in (256, -1):
        with pytest.raises(OverflowError, match=r"not fit in uint8.*numpy\.int64\(n\)"):
            loop(1, number, x)
    loop(1, numpy.int64(1000), x)
    assert x[0] == 100


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_an_int_can_be_a_size_once_any_vector_is_wide_or_floating(dtype):
    n, big = 1000, 2**24 + 1
    x, out = numpy.arange(n).astype(dtype), Vector.zeros(n, dtype)
    seen = Vector.zeros(1, "int64")
    loop = For("n, big, x, out, seen", "i", "out[i] = x[n - 1 - i]; if (!i) seen[0] = big;")
    loop(n, n, big, Vector(x), out, seen)
    assert_array_equal(out.numpy(), x[::-1])
    assert seen[0] == big


def test_a_number_that_does_not_fit_is_refused():
    loop = For("a, x", "i", "x[i] = a;")
    for number, type in [(2**63, "float"), (-(2**63) - 1, "int"), (2**64, "uint64"), (7e4, "half")]:
        with pytest.raises(OverflowError, match="does not fit"):
            loop(1, number, Vector.zeros(1, type))
    for type, number in [("uint8", 256), ("uint8", -1), ("int8", -129), ("float", 2**24 + 1)]:
        with pytest.raises(OverflowError, match="does not fit"):
            jitkiln.value(type, number)
    with pytest.raises(OverflowError):
        jitkiln.value("double", 2**53 + 1)
    with pytest.raises(TypeError, match="does not fit"):
        jitkiln.value("int", 1.5)


def test_a_kernel_has_its_grid_block_and_shared_memory():
    body = """extern __shared__ int cells[];
              cells[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
              __syncthreads();
              x[blockIdx.x * blockDim.x + threadIdx.x] = cells[blockDim.x - 1 - threadIdx.x];"""
    reverse, host = Kernel("x", body), numpy.arange(64, dtype="int32")
    x = Vector(host)
    reverse((2, 1), 32, x, shared_bytes_per_thread=4)
    reverse((2, 0), 32, x, shared_bytes=128)
    assert_array_equal(x.numpy(), host.reshape(2, 32)[:, ::-1].ravel())
    assert reverse.attributes(x, block=32).block_size == 32
    assert reverse.resident_blocks(x, block=32) >= 1
    with pytest.raises(jitkiln.LimitError, match="block"):
        reverse(1, 4096, x)
    with pytest.raises(ValueError, match="no threads"):
        reverse(1, (32, 0), x)
    with pytest.raises(TypeError, match=r"kernel\(grid, block"):
        reverse(32, x)


def test_a_kernel_can_choose_its_own_sizes():
    body = """for (auto i = blockIdx.x * blockDim.x + threadIdx.x; i < x.size();
                   i += gridDim.x * blockDim.x) x[i] += 1;"""
    kernel, x = Kernel("x", body), Vector.zeros(3000, "int")
    kernel(jitkiln.AUTO, None, x)
    kernel.launch_n(len(x), x)
    assert set(x) == {2}
    assert kernel.block_size(x) % 32 == 0 and "x[i] += 1" in kernel.source(x)


def test_tuning_launches_once_and_gives_a_launch_to_repeat(context):
    body = """auto first = (blockIdx.x * blockDim.x + threadIdx.x) * ITEMS;
              for (auto i = first; i < first + ITEMS && i < x.size(); i++) x[i] += 1;"""
    x = Vector.zeros(1000, "int")
    choice = Kernel("x", body).tune(
        x, values={"ITEMS": [2, 4]}, effects={"ITEMS": "items_x"}, items=len(x), block=64
    )
    assert set(x) == {1}
    assert choice.grid == (-(-1000 // (64 * choice.values["ITEMS"])), 1, 1)
    choice(x)
    assert set(x) == {2}
