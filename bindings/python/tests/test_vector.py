"""Vectors, views, tuples and functors."""

import copy

import numpy
import pytest
from numpy.testing import assert_array_equal

import jitkiln
from jitkiln import For, Functor, Tuple, Vector, views

PARTICLE = [("id", "u1"), ("position", "f4", (3,)), ("inner", [("mass", "f8")])]


@pytest.mark.parametrize("code", "?bBhHiIlLefdFD")
def test_numpy_arrays_make_the_round_trip(code):
    host = numpy.arange(12).reshape(3, 4).astype(code).T
    assert_array_equal(Vector(host).numpy(), host.ravel(), strict=True)
    assert_array_equal(numpy.asarray(Vector(host[:0])), host[:0].ravel(), strict=True)


def test_data_is_converted_to_a_named_type():
    assert_array_equal(Vector([1, 2], "float"), numpy.float32([1, 2]), strict=True)
    assert Vector([[1, 2], [3, 4]], "int2").numpy().tolist() == [[1, 2], [3, 4]]
    with pytest.raises(ValueError, match="not whole elements"):
        Vector([1, 2, 3], "int2")
    with pytest.raises(OverflowError):
        Vector([300], "uint8")
    with pytest.raises(TypeError, match="no type for"):
        Vector(numpy.zeros(1, ">f4"))
    with pytest.raises(ValueError, match="negative"):
        Vector.zeros(-1, "int")
    with pytest.raises(jitkiln.OutOfMemoryError):
        Vector.zeros(2**55, "int")
    with pytest.raises(TypeError, match="copied"):
        copy.copy(Vector([1]))


@pytest.mark.parametrize("align", [True, False])
def test_a_structured_dtype_becomes_a_struct(context, align):
    host = numpy.zeros(5, numpy.dtype(PARTICLE, align=align))
    host["id"], host["position"] = range(5), [1, 2, 3]
    x = Vector(host)
    For("one, x", "i", "x[i].inner.mass = x[i].id * x[i].position[2] + one.id;")(5, host[1], x)
    host["inner"]["mass"] = 3 * host["id"] + 1
    assert_array_equal(x.numpy(), host, strict=True)


def test_a_dtype_is_checked_against_the_struct_that_it_is_given(context):
    context.add_code("struct Pair { char key; int value; };")
    fields = [("key", "i1"), ("value", "i4")]
    with pytest.raises(ValueError, match=r"Pair\.value is at byte 4 .* at 1"):
        Vector(numpy.zeros(1, fields), "Pair")
    assert Vector(numpy.ones(1, numpy.dtype(fields, align=True)), "Pair")[0]["value"] == 1
    assert (context.sizeof("Pair"), context.offsetof("Pair", "value")) == (8, 4)


def test_field_names_cannot_break_out_of_the_struct_or_spoil_the_context(context):
    with pytest.raises(ValueError, match="not a name"):
        Vector(numpy.zeros(1, [("x; int y", "f4")]))
    with pytest.raises(jitkiln.CompileError):
        context.add_struct("Bad", [("class", "f4")])
    context.add_struct("Good", [("x", "f4")])
    assert context.sizeof("Good") == 4


def test_slices_share_their_elements():
    host = numpy.arange(10)
    x = Vector(host)
    for chosen in numpy.s_[2:5, 1::3, 8:2:-2, 5:5, -3:]:
        assert_array_equal(x[chosen].numpy(), host[chosen])
    x[1:3], x[-1], x[::4] = [20, 21], 29, [7, 7, 7]
    x.write([5], first=3)
    assert list(x) == [7, 20, 21, 5, 7, 5, 6, 7, 7, 29]
    x[::-2] = 0
    assert list(x) == [7, 0, 21, 0, 7, 0, 6, 0, 7, 0]
    with pytest.raises(IndexError, match="Vector of 10"):
        x[10]
    with pytest.raises(ValueError, match="2 elements to 3"):
        x[:3] = [1, 2]


def test_a_read_only_vector_and_its_views_cannot_be_written():
    x = jitkiln.read_only(Vector([1, 2]))
    for each in (x, x[1:], x[::-1]):
        with pytest.raises(ValueError, match="read-only"):
            each.write([0])
    with pytest.raises(jitkiln.CompileError, match="read-only"):
        For("x", "i", "x[i] = 0;")(1, x[1:])


def test_views_compose():
    x = Vector([10.0, 20.0, 30.0], "float")
    scaled = views.transform(x, Functor("v", "return v * gain[0];", {"gain": x}), "double")
    both = views.zip(
        picked=views.permutation(scaled, Vector([2, 0])),
        index=views.counter(2, 1, 0.5),
        same=views.constant(2, numpy.int8(7)),
        square=views.custom(2, "int", "return (i + by) * (i + by);", captures={"by": 2}),
        nothing=views.discard(2, "short"),
    )
    assert both.numpy().tolist() == [(300, 1, 7, 4, 0), (100, 1.5, 7, 9, 0)]
    assert both.dtype.names == ("picked", "index", "same", "square", "nothing")


def test_tuples_operators_and_arrays_reach_the_body():
    x = Vector.zeros(6, "float")
    given = Tuple(gain=0.5, grid=views.array(x, (2, 3), order="F"))
    body = "given.grid(i, j) = combine(given.gain, float(j)) + sizeof given.gain;"
    For("given, combine", "i, j", body)((2, 3), given, jitkiln.op.times)
    assert list(x) == [4, 4, 4.5, 4.5, 5, 5]


def test_pinned_memory_is_shared_and_copied_on_a_stream():
    staging, host = Vector.pinned(4, "int")
    host[:] = [1, 2, 3, 4]
    x, stream = Vector.zeros(4, "int"), jitkiln.Stream()
    x.copy_from(staging, stream=stream)
    For("x", "i", "x[i] *= 2;")(4, x, stream=stream)
    staging.copy_from(x, stream=stream)
    stream.wait()
    del staging
    assert list(host) == [2, 4, 6, 8]
