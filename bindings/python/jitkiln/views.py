"""Vectors whose elements are found or computed when they are used. Slicing makes views too.

Making one compiles nothing and copies nothing. Every source may be another library's array.
"""

from __future__ import annotations

from . import _core, _types
from ._arguments import as_element, names_of, type_of
from ._context import Context, context_of
from ._vector import Vector, flat_vector, with_kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal

__all__ = ["array", "constant", "counter", "custom", "discard", "permutation", "transform", "zip"]


def permutation(source: object, indices: object, *, context: Context | None = None) -> Vector:
    """source[indices[0]], source[indices[1]], ..."""
    return _core.view_permutation(Vector, context_of(context, source, indices), source, indices)


def constant(count: int, value: object, *, context: Context | None = None) -> Vector:
    """`value`, `count` times."""
    context = context_of(context, value)
    type_of(context, value)
    return with_kinds(_core.view_constant(Vector, context, count, value))


def counter(
    count: int, first: object = 0, step: object = 1, *, context: Context | None = None
) -> Vector:
    """first, first + step, first + 2 * step, ..."""
    context = context_of(context, first)
    if type(first) is int and type(step) is not int:
        first = as_element(context, first, type_of(context, step))
    if type(step) is not int:
        step = as_element(context, step, type_of(context, first))
    return with_kinds(_core.view_counter(Vector, context, count, first, step))


def discard(count: int, type: _types.TypeLike, *, context: Context | None = None) -> Vector:
    """Ignores what is written to it, and reads as zero."""
    context = context_of(context)
    return with_kinds(_core.view_discard(Vector, context, _types.type_name(context, type), count))


def transform(
    source: object,
    functor: object,
    type: _types.TypeLike | None = None,
    *,
    context: Context | None = None,
) -> Vector:
    """functor(source[0]), functor(source[1]), ..., as `type` or else as the source's type."""
    context = context_of(context, source, functor)
    name = None if type is None else _types.type_name(context, type)
    return with_kinds(_core.view_transform(Vector, context, source, name, functor))


def zip(context: Context | None = None, /, **sources: object) -> Vector:
    """Vectors of one length, side by side. An element has a member for each keyword."""
    context = context_of(context, *sources.values())
    vectors = {name: flat_vector(context, source) for name, source in sources.items()}
    view = _core.view_zip(Vector, context, names_of(vectors), vectors.values())
    context._tuple_members[view.type] = {name: vector.type for name, vector in vectors.items()}
    return view


def custom(
    count: int,
    type: _types.TypeLike,
    read: str,
    write: str | None = None,
    captures: Mapping[str, object] | None = None,
    *,
    context: Context | None = None,
) -> Vector:
    """The body `read` returns element `i`, and the body `write` stores `value` there."""
    captures = captures or {}
    context = context_of(context, *captures.values())
    name, names = _types.type_name(context, type), names_of(captures)
    view = _core.view_custom(Vector, context, name, count, read, write, names, captures.values())
    return with_kinds(view)


def array(
    source: object,
    shape: Sequence[int],
    strides: Sequence[int] | None = None,
    *,
    first: int = 0,
    order: Literal["C", "F"] = "C",
    context: Context | None = None,
) -> Vector:
    """`source` for use as a(i, j) and a.extent(0), or flat as a[i]. Strides count elements."""
    if order not in ("C", "F"):
        raise ValueError(f"the order is {order!r}; it must be 'C' or 'F'")
    if strides is not None and len(strides) != len(shape):
        raise ValueError(f"there are {len(strides)} strides for {len(shape)} dimensions")
    vector = flat_vector(context_of(context, source), source)
    return _core.view_array(Vector, vector, shape, strides, first, order == "F")
