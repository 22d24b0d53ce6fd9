"""Parallel algorithms on vectors, views and other libraries' arrays, which are taken flat.

An `op`, `less` or `equal` is one of jitkiln.op or a Functor. A `test` is a Functor of an element,
or a value for elements to be equal to. A Python number takes the type of the elements, and must
fit it. Without an `out`, the result goes into a new vector.
"""

from __future__ import annotations

from . import _core, _types
from . import op as ops
from ._arguments import as_element, is_number, type_of
from ._context import context_of
from ._vector import Vector, flat_vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._context import Context
    from ._routines import For

# Sums of narrow types would overflow, or stop growing.
_ACCUMULATORS = {
    **dict.fromkeys(["bool", "char", "int8_t", "int16_t", "int"], "int64_t"),
    **dict.fromkeys(["uint8_t", "uint16_t", "unsigned"], "uint64_t"),
    **dict.fromkeys(["__half", "__nv_bfloat16"], "float"),
}


def _open(*objects: object) -> list[Any]:
    """The objects with their arrays as vectors of one context."""
    context = context_of(None, *objects)
    return [
        each if each is None or isinstance(each, _core.Handle) else flat_vector(context, each)
        for each in objects
    ]


def _like(source: Vector, item: object) -> object:
    return as_element(source.context, item, source.type)


def _output(out: Vector | None, source: Vector, count: int = -1, type: str = "") -> Vector:
    if out is not None:
        return out
    count = len(source) if count < 0 else count
    return Vector.zeros(count, type or source.type, context=source.context)


def _initial(op: object, initial: object) -> object:
    if initial is None and op is not ops.plus:
        raise TypeError("an operator other than op.plus needs an `initial` value")
    return 0 if initial is None else initial


def _to_host(context: Context, initial: object, reduce: Callable[[object], None]) -> Any:
    import numpy

    type = getattr(initial, "_type", None) or type_of(context, initial)
    result = numpy.empty(1, _types.dtype_of(context, type))
    reduce(result.reshape(-1).view(numpy.uint8))
    return result[0]


def fill(out: object, value: object) -> None:
    (vector,) = _open(out)
    _core.fill(vector, _like(vector, value))


def copy(source: object, out: object) -> None:
    """Converts the elements to the type of `out`."""
    _core.copy(*_open(source, out))


def swap(left: object, right: object) -> None:
    _core.swap(*_open(left, right))


def reduce(source: object, op: object = ops.plus, initial: object = None) -> Any:
    """initial op source[0] op source[1] op ..., as a NumPy scalar of the type of `initial`.

    A Python number stands for the elements' type, widened to 64 bits for integers and to float32
    for 16-bit floats. A float with integer elements is a float64.
    """
    vector, op = _open(source, op)
    initial = _initial(op, initial)
    if is_number(initial):
        type = _ACCUMULATORS.get(vector.type, vector.type)
        try:
            initial = as_element(vector.context, initial, type)
        except TypeError:  # It is of a higher kind than the elements, and keeps its own type.
            initial = as_element(vector.context, initial, type_of(vector.context, initial))
    return _to_host(vector.context, initial, lambda host: _core.reduce(vector, op, initial, host))


def reduce_to(source: object, out: object, op: object = ops.plus, initial: object = None) -> None:
    """The same, computed in the type of `out` and left in its one element. It does not wait."""
    vector, result, op = _open(source, out, op)
    _core.reduce_to(vector, op, _like(result, _initial(op, initial)), result)


def reduce_loop(
    loop: For, extent: int | range, *args: object, initial: object, op: object = ops.plus
) -> Any:
    """Reduces the values that the loop's body returns, in the type of `initial`."""
    if isinstance(extent, range) and extent.step != 1:
        raise ValueError(f"a loop runs over a count or a range with step 1, not {extent}")
    begin, end = (
        (extent.start, extent.start + len(extent)) if type(extent) is range else (0, extent)
    )
    initial = as_element(loop.context, initial, type_of(loop.context, initial))
    example: Any = (loop, args, end)
    return _to_host(
        loop.context, initial, lambda host: _core.for_reduce(example, begin, op, initial, host)
    )


def min_element(source: object, less: object = ops.less) -> int:
    """The index of the first least element; 0 if there are none."""
    return _core.min_element(*_open(source, less))


def max_element(source: object, less: object = ops.less) -> int:
    """The index of the first greatest element; 0 if there are none."""
    return _core.max_element(*_open(source, less))


def count(source: object, test: object) -> int:
    vector = flat_vector(context_of(None, source, test), source)
    return _core.count(vector, _like(vector, test))


def reduce_by_key(
    keys: object,
    values: object,
    op: object = ops.plus,
    *,
    equal: object = ops.equal,
    out_keys: object = None,
    out_values: object = None,
) -> tuple[Vector, Vector]:
    """For each run of adjacent equal keys: its first key, and its values reduced."""
    by, source, to_keys, to_values, op = _open(keys, values, out_keys, out_values, op)
    to_keys, to_values = _output(to_keys, by), _output(to_values, source)
    runs = _core.reduce_by_key(by, source, equal, op, to_keys, to_values)
    return to_keys[:runs], to_values[:runs]


def inclusive_scan(
    source: object,
    op: object = ops.plus,
    *,
    keys: object = None,
    equal: object = ops.equal,
    out: object = None,
) -> Vector:
    """out[i] = source[0] op ... op source[i], starting afresh at each run of equal `keys`."""
    vector, by, to, op = _open(source, keys, out, op)
    result = _output(to, vector)
    if by is None:
        _core.inclusive_scan(vector, op, result)
    else:
        _core.inclusive_scan_by_key(by, vector, equal, op, result)
    return result


def exclusive_scan(
    source: object,
    op: object = ops.plus,
    initial: object = None,
    *,
    keys: object = None,
    equal: object = ops.equal,
    out: object = None,
) -> Vector:
    """out[i] = initial op source[0] op ... op source[i - 1], with `keys` as for inclusive_scan."""
    vector, by, to, op = _open(source, keys, out, op)
    result = _output(to, vector)
    initial = _like(result, _initial(op, initial))
    if by is None:
        _core.exclusive_scan(vector, op, initial, result)
    else:
        _core.exclusive_scan_by_key(by, vector, equal, op, initial, result)
    return result


def _sift(
    sift: Callable[..., int], source: object, test: object, stencil: object, out: object
) -> tuple[Vector, int]:
    context = context_of(None, source, test, stencil, out)
    vector, judged, to = _open(flat_vector(context, source), stencil, out)
    result = _output(to, vector)
    return result, sift(vector, judged, _like(vector if judged is None else judged, test), result)


def select(source: object, test: object, *, stencil: object = None, out: object = None) -> Vector:
    """The elements that pass the test, or whose elements of `stencil` do, in order."""
    result, passed = _sift(_core.select, source, test, stencil, out)
    return result[:passed]


def partition(
    source: object, test: object, *, stencil: object = None, out: object = None
) -> tuple[Vector, Vector]:
    """The elements that pass and the others, each in order, as the two parts of one vector."""
    result, passed = _sift(_core.partition, source, test, stencil, out)
    return result[:passed], result[passed:]


def unique(
    source: object, *, keys: object = None, equal: object = ops.equal, out: object = None
) -> Vector:
    """The first of each run of adjacent elements that are equal, or whose `keys` are."""
    result, runs = _sift(_core.unique, source, equal, keys, out)
    return result[:runs]


def find(source: object, test: object) -> int | None:
    """The index of the first element that passes the test, or None."""
    vector = flat_vector(context_of(None, source, test), source)
    index = _core.find(vector, _like(vector, test))
    return index if index < len(vector) else None


def lower_bound(source: object, value: object, less: object = ops.less) -> int:
    """The first index at which `value` could go into sorted elements and keep them so."""
    vector, less = _open(source, less)
    return _core.lower_bound(vector, _like(vector, value), less)


def upper_bound(source: object, value: object, less: object = ops.less) -> int:
    """The last such index."""
    vector, less = _open(source, less)
    return _core.upper_bound(vector, _like(vector, value), less)


def _bounds(search: Callable[..., None], *objects: object) -> Vector:
    vector, sought, less, to = _open(*objects)
    indices = _output(to, sought, type="int64_t")
    search(vector, sought, less, indices)
    return indices


def lower_bounds(
    source: object, values: object, less: object = ops.less, *, out: object = None
) -> Vector:
    """lower_bound for each of `values`."""
    return _bounds(_core.lower_bounds, source, values, less, out)


def upper_bounds(
    source: object, values: object, less: object = ops.less, *, out: object = None
) -> Vector:
    """upper_bound for each of `values`."""
    return _bounds(_core.upper_bounds, source, values, less, out)


def merge(left: object, right: object, less: object = ops.less, *, out: object = None) -> Vector:
    """Merges two sorted vectors. Among equal elements, those of `left` come first."""
    first, second, less, to = _open(left, right, less, out)
    result = _output(to, first, len(first) + len(second))
    _core.merge(first, second, less, result)
    return result


def merge_by_key(
    left: tuple[object, object],
    right: tuple[object, object],
    less: object = ops.less,
    *,
    out: tuple[object, object] = (None, None),
) -> tuple[Vector, Vector]:
    """The same for pairs of keys and values."""
    keys, values, more_keys, more_values, to_keys, to_values, less = _open(
        *left, *right, *out, less
    )
    total = len(keys) + len(more_keys)
    to_keys, to_values = _output(to_keys, keys, total), _output(to_values, values, total)
    _core.merge_by_key(keys, values, more_keys, more_values, less, to_keys, to_values)
    return to_keys, to_values


def sort(keys: object, less: object = ops.less, *, values: object = None) -> None:
    """Stable, and in place. `values` are moved with their keys."""
    if values is None:
        _core.sort(*_open(keys, less))
    else:
        _core.sort_by_key(*_open(keys, values, less))


def argsort(keys: object, less: object = ops.less, *, out: object = None) -> Vector:
    """The indices that would put `keys` in order."""
    vector, less, to = _open(keys, less, out)
    indices = _output(to, vector, type="int64_t")
    _core.argsort(vector, less, indices)
    return indices
