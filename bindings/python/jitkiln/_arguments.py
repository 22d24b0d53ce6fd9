"""What can be an argument, besides vectors and Python's own numbers.

For any other object the extension looks its class up in `converters`. It finds there the jk_kind
of a NumPy scalar, or else a function of (context, object, flat) that gives a handle or a number.
"""

from __future__ import annotations

import sys

from . import _core, _foreign, _types
from ._context import Context, context_of
from ._vector import Vector, asvector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Self


class Argument(_core.Handle):
    """A value with a fixed type, or a stand-in for one. It suits any context."""

    _type: str | None = None


class Operator(Argument):
    """A built-in functor, from jitkiln.op."""


class Tuple(_core.Handle):
    """A struct with a member for each keyword: Tuple(mass=1.0, position=x)."""

    context: Context
    _members: Mapping[str, object]

    def __new__(cls, context: Context | None = None, /, **members: object) -> Self:
        context = context_of(context, *members.values())
        self = _core.tuple_create(cls, context, names_of(members), members.values())
        self._members = members
        return self


class Functor(_core.Handle):
    """A device function of `params`, whose body also sees the `captures` by their names."""

    context: Context

    def __new__(
        cls,
        params: str,
        body: str,
        captures: Mapping[str, object] | None = None,
        *,
        returns: _types.TypeLike | None = None,
        context: Context | None = None,
    ) -> Self:
        captures = captures or {}
        context = context_of(context, *captures.values())
        result = None if returns is None else _types.type_name(context, returns)
        names = names_of(captures)
        return _core.functor_create(cls, context, result, params, body, names, captures.values())


def names_of(members: Mapping[str, object]) -> str:
    for name in members:
        _types.check_identifier(name)
    return ", ".join(members)


def typed(argument: Argument, type: str, kinds: int) -> Argument:
    argument._type, argument._kinds = type, kinds
    return argument


def value(type: _types.TypeLike, data: Any, *, context: Context | None = None) -> Argument:
    """A value of a given type, from a number that fits, or else from anything that has bytes."""
    if not isinstance(type, str):
        type = _types.type_name(context := context_of(context), type)
    type = _types.BY_NUMPY_NAME.get(type, type)
    kind, lanes = _types.lanes_of(type)
    kinds = _types.kinds_in(context, type) if context else 1 << kind
    if lanes == 1:
        number = data.item() if hasattr(data, "item") else data
        return typed(_core.arg_number(Argument, kind, number), type, kinds)
    data = data.tobytes() if hasattr(data, "tobytes") else bytes(memoryview(data))
    return typed(_core.arg_value(Argument, type, data), type, kinds)


def pointer(type: str, address: int) -> Argument:
    """A device address, with its full type: "const float *"."""
    return value(type, address.to_bytes(8, sys.byteorder))


def stand_in(type: _types.TypeLike, is_vector: bool, read_only: bool, context: Any) -> Argument:
    if not isinstance(type, str):
        context = context_of(context)
    name = _types.type_name(context, type)
    kinds = _types.kinds_in(context, name) if context else 1 << _types.lanes_of(name)[0]
    return typed(_core.arg_type(Argument, name, is_vector, read_only), name, kinds)


def value_of(type: _types.TypeLike, *, context: Context | None = None) -> Argument:
    """Stands for a value of a type, in calls that take arguments but launch nothing."""
    return stand_in(type, False, False, context)


def vector_of(
    type: _types.TypeLike, *, read_only: bool = False, context: Context | None = None
) -> Argument:
    """Stands for a vector of a type, in calls that take arguments but launch nothing."""
    return stand_in(type, True, read_only, context)


def is_number(item: object) -> bool:
    return type(item) in (bool, int, float, complex)


def as_element(context: Context, item: object, type: str) -> object:
    """Gives a Python number the type of an element, which it must fit. Others keep their own."""
    return value(type, item, context=context) if is_number(item) and type in _types.KINDS else item


def type_of(context: Context, item: object) -> str:
    """The type that a value has on the device. A tuple's members are noted, for its dtype."""
    name = _core.view_constant(Vector, context, 0, item).type
    if isinstance(item, Tuple):
        members = item._members.items()
        context._tuple_members[name] = {key: type_of(context, each) for key, each in members}
    return name


def as_argument(context: Context, item: object, like: _core.Handle | None) -> _core.Handle:
    """`item` as a handle. A Python number takes the type of `like`, if that is a number."""
    if is_number(item) and isinstance(like, Argument) and like._type in _types.KINDS:
        return value(like._type, item)
    if isinstance(item, _core.Handle):
        return item
    if is_number(item) or isinstance(converter := converters[type(item)], int):
        return value(type_of(context, item), item)
    converted = converter(context, item, False)
    if isinstance(converted, Vector):
        return asvector(item, context=context)
    return as_argument(context, converted, like)


def convert_record(context: Context, record: Any, flat: bool) -> Argument:
    return value(record.dtype, record, context=context)


def convert_other(context: Context, item: Any, flat: bool) -> object:
    if hasattr(item, "__dlpack__"):
        return _foreign.convert_dlpack(context, item, flat)
    if hasattr(item, "__cuda_array_interface__"):
        return _foreign.convert_cuda_array(context, item, flat)
    for number in (int, float, complex):
        if isinstance(item, number):
            return number(item)  # type: ignore[arg-type]
    advice = ""
    if callable(item) or isinstance(item, str):
        advice = "; a function is a jitkiln.Functor, or one of jitkiln.op such as op.plus"
    elif isinstance(item, list | tuple | range):
        advice = "; jitkiln.Vector(items) copies it to the device"
    raise TypeError(f"a {type(item).__name__} cannot be an argument{advice}")


class Converters(dict[type, object]):
    def __missing__(self, cls: type) -> Any:
        # An instance exists, so its library has been imported.
        numpy, cupy = sys.modules.get("numpy"), sys.modules.get("cupy")
        found: object = convert_other
        if numpy and issubclass(cls, numpy.void):
            found = convert_record
        elif numpy and issubclass(cls, numpy.generic):
            found = _types.KINDS.get(_types.BY_NUMPY_NAME.get(numpy.dtype(cls).name, ""), found)
        elif numpy and issubclass(cls, numpy.ndarray):
            found = _foreign.convert_numpy
        elif cupy and issubclass(cls, cupy.ndarray):
            found = _foreign.cupy_converter(cupy)
        elif hasattr(cls, "__dlpack_c_exchange_api__"):
            found = _foreign.exchange_converter(cls)
        return self.setdefault(cls, found)


converters: dict[type, Any] = Converters()
_core.configure(converters, _foreign.order_streams, _foreign.Stranger)
