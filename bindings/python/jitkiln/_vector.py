"""Vectors, and their way to and from other libraries."""

from __future__ import annotations

from . import _core, _types
from ._context import Context, context_of
from ._streams import Stream, current_handle, order, plain_handle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self, TypeVar, overload

    from numpy.typing import ArrayLike, NDArray

    AnyVector = TypeVar("AnyVector", bound="Vector")

DL_CPU, DL_CUDA, DL_CUDA_HOST, DL_CUDA_MANAGED = 1, 2, 3, 13
DL_READ_ONLY, DL_IS_COPY = 1, 2


class Vector(_core.Handle):
    """Elements of one type in the device's memory, or a view of some.

    Vector(data) copies host data, flattened in C order. `type` is a dtype or the name of a device
    type, and by default that of the data.
    """

    context: Context

    def __new__(
        cls, data: ArrayLike, type: _types.TypeLike | None = None, *, context: Context | None = None
    ) -> Self:
        import numpy

        context = context_of(context)
        if type is None:
            type = (data := numpy.asarray(data)).dtype
        name = _types.type_name(context, type)
        host, count = host_bytes(context, name, data)
        return with_kinds(_core.vector_create(cls, context, name, count, host))

    @classmethod
    def zeros(cls, count: int, type: _types.TypeLike, *, context: Context | None = None) -> Self:
        context = context_of(context)
        name = _types.type_name(context, type)
        return with_kinds(_core.vector_create(cls, context, name, count, None))

    @classmethod
    def pinned(
        cls, count: int, type: _types.TypeLike, *, context: Context | None = None
    ) -> tuple[Self, NDArray[Any]]:
        """A zeroed vector in pinned host memory, and a NumPy array of the same memory.

        Copies to and from it overlap with other work, so wait for them before using the array.
        """
        context = context_of(context)
        name = _types.type_name(context, type)
        self = with_kinds(_core.vector_create_pinned(cls, context, name, count))
        return self, self._share() if count else self.numpy()

    @classmethod
    def wrap(
        cls,
        address: int,
        count: int,
        type: _types.TypeLike,
        *,
        owner: object = None,
        context: Context | None = None,
    ) -> Self:
        """Treats device memory as a vector, which keeps `owner` alive."""
        context = context_of(context)
        self = _core.vector_wrap(cls, context, _types.type_name(context, type), count, address)
        if owner is not None:
            self._held = owner
        return with_kinds(self)

    def __len__(self) -> int:
        return _core.vector_count(self)

    def __repr__(self) -> str:
        return f"<jitkiln.Vector of {len(self)} {self.type}>"

    @property
    def type(self) -> str:
        """The device's name for an element's type."""
        return _core.vector_type(self)

    @property
    def dtype(self) -> _types.DType:
        return _types.dtype_of(self.context, self.type)

    @property
    def itemsize(self) -> int:
        return _core.vector_element_bytes(self)

    @property
    def address(self) -> int:
        """0 for a view."""
        return _core.vector_address(self)

    def numpy(self) -> NDArray[Any]:
        """A copy on the host, made after the work on the current stream."""
        import numpy

        array = numpy.empty(len(self), self.dtype)
        _core.vector_read(self, 0, array.reshape(-1).view(numpy.uint8))
        return array

    def write(self, data: ArrayLike, first: int = 0) -> None:
        """Copies host data into the elements from `first` on."""
        _core.vector_write(self, first, host_bytes(self.context, self.type, data)[0])

    def copy_from(self, source: object, *, stream: Stream | None = None) -> None:
        """Queues a copy from a vector or array of the same type and length, and returns."""
        _core.vector_copy_async(self.context, source, self, stream)

    def copy(self) -> Vector:
        """A new vector with the same elements."""
        made = Vector.zeros(len(self), self.type, context=self.context)
        made.copy_from(self)
        return made

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: slice) -> Vector: ...
        @overload
        def __getitem__(self, index: int) -> Any: ...

    def __getitem__(self, index: int | slice) -> Any:
        """An element, copied to the host; or for a slice, a vector that shares the elements."""
        part = self._part(index)
        return part if isinstance(index, slice) else part.numpy()[0]

    def __setitem__(self, index: int | slice, data: ArrayLike) -> None:
        """Copies host data in. As in NumPy, one value fills a whole slice."""
        import numpy

        part = self._part(index)
        host, count = host_bytes(self.context, self.type, data)
        if count == 1:
            host = numpy.tile(host, len(part))
        elif count != len(part):
            raise ValueError(f"cannot assign {count} elements to {len(part)}")
        _core.vector_write(part, 0, host)

    def _part(self, index: int | slice) -> Vector:
        try:
            chosen = range(len(self))[index]
        except (IndexError, TypeError) as error:
            raise type(error)(f"{index!r} is not an index or a slice of {self!r}") from None
        if isinstance(chosen, int):
            return _core.vector_slice(Vector, self, chosen, 1)
        first, last = sorted((chosen[0], chosen[-1])) if chosen else (0, -1)
        part = _core.vector_slice(Vector, self, first, last + 1 - first)
        if chosen.step < 0:
            part = _core.view_reverse(Vector, part)
        return part if abs(chosen.step) == 1 else _core.view_strided(Vector, part, abs(chosen.step))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.numpy())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """Shares the vector's memory on the CPU device, and else copies."""
        import numpy

        if self.address and self.context._on_cpu:
            return numpy.array(self._share(), dtype, copy=copy)
        if copy is False and len(self):
            raise ValueError("the host cannot reach the vector's elements without a copy")
        return numpy.asarray(self.numpy(), dtype)

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.context._on_cpu or (len(self) and not self.address):
            raise AttributeError("only a vector in a GPU's memory has __cuda_array_interface__")
        self._follow_lenders()
        dtype = self.dtype
        return {
            "version": 3,
            "data": (self.address, bool(self._flags)),
            "shape": (len(self), *dtype.shape),
            "strides": None,
            "typestr": dtype.base.str,
            "descr": dtype.base.descr,
            "stream": current_handle(self.context) or 1,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return DL_CPU if self.context._on_cpu else DL_CUDA, self.context.device.ordinal

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        """Shares the memory. The consumer's stream follows the work on the current one."""
        device = self.__dlpack_device__()
        moves = dl_device is not None and tuple(dl_device) != device
        if moves and (copy is False or tuple(dl_device or ()) != (DL_CPU, 0)):
            raise BufferError(f"the vector is on the device {device}, not {dl_device}")
        if moves:
            return self.numpy().__dlpack__(max_version=max_version)
        is_versioned = max_version is not None and max_version[0] >= 1
        if copy:
            return self.copy()._export(stream, device, DL_IS_COPY, is_versioned)
        return self._export(stream, device, DL_READ_ONLY if self._flags else 0, is_versioned)

    def _export(
        self, stream: int | None, device: tuple[int, int], flags: int, is_versioned: bool
    ) -> object:
        context = self.context
        kind, lanes = _types.lanes_of(self.type)
        if not kind:
            raise BufferError(f"DLPack has no type for {self.type}")
        if len(self) and not self.address:
            raise BufferError("a view has no memory to share; share its copy()")
        if self._flags and not is_versioned:
            raise BufferError("the vector is read-only, which this consumer cannot be told")

        self._follow_lenders()
        theirs = plain_handle(stream or 0)
        if stream != -1 and not context._on_cpu and theirs != current_handle(context):
            order(context, None, Stream.wrap(theirs, context=context))
        shape, strides = ((len(self),), (1,)) if lanes == 1 else ((len(self), lanes), (lanes, 1))
        code, bits = _types.SCALARS[kind - 1][2:]
        tensor = (self.address, *device, code, bits, 1, shape, strides, flags)
        return _core.dlpack_export(self, tensor, is_versioned)

    def _share(self) -> NDArray[Any]:
        import numpy

        return numpy.asarray(HostMemory(self)).view(self.dtype.base).reshape(-1, *self.dtype.shape)

    def _follow_lenders(self) -> None:
        """Orders the current stream after the work of the library whose memory this is."""
        if self._lenders:
            _core.vector_read(self, 0, bytearray())


class HostMemory:
    """Shows a vector's bytes to NumPy, which keeps this, and so the vector, alive."""

    def __init__(self, vector: Vector) -> None:
        self.vector = vector
        self.__array_interface__ = {
            "version": 3,
            "data": (vector.address, bool(vector._flags)),
            "shape": (len(vector) * vector.itemsize,),
            "typestr": "|u1",
        }


def with_kinds(vector: AnyVector) -> AnyVector:
    """Notes the numbers that a new vector holds, from which Python's floats take their type."""
    vector._kinds |= _types.kinds_in(vector.context, vector.type)
    return vector


def host_bytes(context: Context, type: str, data: Any) -> tuple[Any, int]:
    """Host data as the bytes of elements of `type`, and their count."""
    import numpy

    if getattr(getattr(data, "dtype", None), "names", None) and type not in context._tuple_members:
        _types.match_struct(context, type, data.dtype)
    dtype = _types.dtype_of(context, type)
    if dtype.kind == "V" and not dtype.names and not dtype.shape and type not in _types.KINDS:
        array = numpy.frombuffer(data, numpy.uint8) if isinstance(data, bytes) else data
        array = numpy.ascontiguousarray(array)
    else:
        array = numpy.ascontiguousarray(data, dtype.base)
    if array.nbytes % dtype.itemsize:
        raise ValueError(f"{array.nbytes} bytes are not whole elements of {type}")
    return array.reshape(-1).view(numpy.uint8), array.nbytes // dtype.itemsize


def asvector(array: object, *, context: Context | None = None) -> Vector:
    """Another library's array as a vector or view that shares its memory and keeps it alive."""
    return _core.vector_alias(Vector, context_of(context, array), array, False, False)


def read_only(array: object, *, context: Context | None = None) -> Vector:
    """The same elements, which device code cannot write."""
    return _core.vector_alias(Vector, context_of(context, array), array, False, True)


def flat_vector(context: Context, array: object) -> Vector:
    """As asvector, but a contiguous array of any rank is a plain vector."""
    if isinstance(array, Vector):
        return array
    return _core.vector_alias(Vector, context, array, True, False)
