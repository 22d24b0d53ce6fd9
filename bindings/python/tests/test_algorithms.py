"""The algorithms, against NumPy."""

import numpy
import pytest
from numpy.testing import assert_array_equal

import jitkiln
from jitkiln import For, Functor, Tuple, Vector, algorithms, op, read_only, views

HOST = numpy.random.default_rng(7).integers(0, 200, 5000).astype("uint8")
KEYS = numpy.arange(5000, dtype="uint8") // 50


def test_filling_copying_and_swapping():
    x, y = Vector.zeros(3, "float"), Vector([1, 2, 3], "float")
    algorithms.fill(x, 0.1)
    algorithms.swap(x, y)
    assert_array_equal(y.numpy(), numpy.float32([0.1] * 3))
    algorithms.copy(views.counter(2, 8), x[1:])
    assert list(x) == [1, 8, 9]


def test_a_sum_does_not_overflow_its_elements_type():
    x = Vector(HOST)
    assert_array_equal(algorithms.reduce(x), HOST.sum(), strict=True)
    assert_array_equal(algorithms.reduce(x, initial=0.5), HOST.sum() + 0.5, strict=True)
    assert algorithms.reduce(x, op.maximum, numpy.uint8(0)) == HOST.max()
    assert algorithms.reduce(Vector([1.5, 2], "float")).dtype == "float32"


def test_reducing_loops_tuples_and_into_a_vector():
    square = For("x", "i", "return x[i] * x[i];")
    total = algorithms.reduce_loop(square, range(1, 100), Vector(HOST), initial=0)
    assert total == (HOST[1:100].astype(int) ** 2).sum()

    pairs = views.zip(value=Vector(HOST), index=views.counter(len(HOST)))
    best = algorithms.reduce(pairs, op.minimum, Tuple(value=numpy.uint8(255), index=0))
    assert best.tolist() == (HOST.min(), HOST.argmin())

    out = Vector.zeros(1, "int")
    algorithms.reduce_to(Vector(HOST), out, initial=-1)
    assert out[0] == HOST.sum() - 1


def test_scans_and_runs_of_keys():
    x, keys, sums = Vector(HOST, "int"), Vector(KEYS), HOST.cumsum(dtype="int32")
    assert_array_equal(algorithms.inclusive_scan(x).numpy(), sums)
    assert_array_equal(algorithms.exclusive_scan(x, initial=1).numpy(), sums - HOST + 1)

    starts = numpy.flatnonzero(numpy.diff(KEYS, prepend=255))
    runs = numpy.concatenate([run.cumsum() for run in numpy.split(HOST, starts[1:])])
    assert_array_equal(algorithms.inclusive_scan(x, keys=keys).numpy(), runs)
    assert_array_equal(algorithms.exclusive_scan(x, keys=keys).numpy(), runs - HOST)
    firsts, totals = algorithms.reduce_by_key(keys, x)
    assert_array_equal(firsts.numpy(), KEYS[starts])
    assert_array_equal(totals.numpy(), numpy.add.reduceat(HOST, starts, dtype="int32"))
    assert_array_equal(algorithms.unique(x, keys=keys).numpy(), HOST[starts])


def test_selecting_and_searching():
    x, small = Vector(HOST), Functor("v", "return v < limit;", {"limit": 50})
    assert_array_equal(algorithms.select(x, small).numpy(), HOST[HOST < 50])
    assert_array_equal(algorithms.select(x, 3, stencil=Vector(KEYS)).numpy(), HOST[KEYS == 3])
    passed, failed = algorithms.partition(x, small)
    assert (list(passed), list(failed)) == (list(HOST[HOST < 50]), list(HOST[HOST >= 50]))
    assert algorithms.count(x, 7) == (HOST == 7).sum()
    assert (algorithms.find(x, 7), algorithms.find(x, 255)) == ((HOST == 7).argmax(), None)
    assert (algorithms.min_element(x), algorithms.max_element(x)) == (HOST.argmin(), HOST.argmax())


def test_sorting_bounds_and_merging():
    x, order, ordered = Vector(HOST), HOST.argsort(stable=True), numpy.sort(HOST)
    assert_array_equal(algorithms.argsort(x).numpy(), order)
    values = Vector(numpy.arange(len(HOST)))
    algorithms.sort(x, values=values)
    assert_array_equal(values.numpy(), order)

    for side, one, many in [
        ("left", algorithms.lower_bound, algorithms.lower_bounds),
        ("right", algorithms.upper_bound, algorithms.upper_bounds),
    ]:
        assert one(x, 100) == ordered.searchsorted(100, side)
        assert_array_equal(many(x, Vector(KEYS)).numpy(), ordered.searchsorted(KEYS, side))

    assert_array_equal(algorithms.merge(x, x).numpy(), ordered.repeat(2))
    left, right = (Vector([1, 3]), Vector([10, 30])), (Vector([2]), Vector([20]))
    assert list(map(list, algorithms.merge_by_key(left, right))) == [[1, 2, 3], [10, 20, 30]]


def test_another_librarys_array_is_taken_flat_and_in_place(cpu, context):
    jitkiln.set_default_context(cpu)
    grid = HOST.reshape(50, 100).copy()
    algorithms.sort(grid, op.greater)
    assert_array_equal(grid.ravel(), numpy.sort(HOST)[::-1])
    assert algorithms.reduce(grid[:, 0]) == grid[:, 0].sum()


def test_wrong_calls_are_refused():
    x = Vector(HOST)
    with pytest.raises(OverflowError, match="300 does not fit in uint8"):
        algorithms.fill(x, 300)
    with pytest.raises(TypeError, match="initial"):
        algorithms.reduce(x, op.times)
    with pytest.raises(ValueError, match="read-only"):
        algorithms.sort(read_only(x))
    with pytest.raises(ValueError, match="NULL"):
        algorithms.sort(None)
    assert_array_equal(x.numpy(), HOST)


@pytest.mark.parametrize("function", [lambda a, b: a + b, max, "+"])
def test_a_python_function_is_told_of_functors(function):
    for algorithm in (algorithms.reduce, algorithms.sort, algorithms.select, views.transform):
        with pytest.raises(TypeError, match=r"jitkiln\.Functor.*jitkiln\.op"):
            algorithm(Vector(HOST), function)


def test_a_list_is_told_of_vectors():
    for algorithm in (algorithms.reduce, algorithms.sort):
        with pytest.raises(TypeError, match=r"jitkiln\.Vector"):
            algorithm([3, 1, 2])
