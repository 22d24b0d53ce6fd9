"""Other libraries' arrays as vectors, and the order between their work and ours.

A *lender* stands for an array's library. Given the handle of the stream that is about to use the
array, it returns the handle of the stream on which the library's own work is queued.
"""

from __future__ import annotations

from . import _core, _types
from ._streams import Stream, order, plain_handle, wait_for
from ._vector import DL_CPU, DL_CUDA, DL_CUDA_HOST, DL_CUDA_MANAGED, Vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence
    from typing import Any, TypeAlias

    from ._context import Context

    Lender: TypeAlias = Callable[[int], int]
    Converter: TypeAlias = Callable[[Context, Any, bool], object]

# Wrapping memory costs more than a launch. A wrapper owns nothing and says only where an array
# lies, so it is right for any later array that lies there too.
MAX_BORROWED = 1024


class Stranger:
    """A lender whose later work cannot be told to wait, so that the host must wait instead."""

    def __init__(self, lender: Lender) -> None:
        self.lender = lender

    def __call__(self, ours: int) -> int:
        return self.lender(ours)


def order_streams(
    context: Context, ours: Stream | None, handle: int, theirs: list[int] | None, must_wait: bool
) -> Callable[[], None]:
    """Runs before work with arrays of other streams or of strangers, and gives what runs after."""
    handles = [plain_handle(each) for each in theirs or ()]
    others = [Stream.wrap(it, context=context) for it in handles if it != plain_handle(handle)]
    for other in others:
        order(context, other, ours)

    # This also keeps a temporary array intact, since a pool reuses memory in its stream's order.
    def afterwards() -> None:
        for other in others:
            order(context, ours, other)
        if must_wait:
            wait_for(context, ours)

    return afterwards


def check_place(context: Context, device_type: int) -> None:
    if device_type not in (DL_CPU, DL_CUDA, DL_CUDA_HOST, DL_CUDA_MANAGED):
        raise TypeError(f"the array is on a device that is neither the CPU nor CUDA: {device_type}")
    if device_type == DL_CPU and not context._on_cpu:
        raise TypeError(
            "the array is in host memory, which the GPU cannot use; copy it with "
            "jitkiln.Vector(array), or run on the CPU with JITKILN_DEVICE=cpu"
        )
    if device_type in (DL_CUDA, DL_CUDA_MANAGED) and context._on_cpu:
        raise TypeError("the array is on a GPU, and the context is on the CPU")


def c_strides(shape: Sequence[int]) -> tuple[list[int], int]:
    """The strides of a contiguous array, and its size."""
    strides: list[int] = []
    size = 1
    for extent in reversed(shape):
        strides.insert(0, size)
        size *= extent
    return strides, size


def wrap(
    context: Context,
    address: int,
    type: str,
    shape: Sequence[int],
    strides: Sequence[int] | None,
    flat: bool,
) -> Vector:
    """A plain vector if the array is contiguous, and `flat` or one-dimensional; else a view."""
    dense, size = c_strides(shape)
    if not size or strides is None:
        strides = dense
    is_dense = all(shape[axis] == 1 or strides[axis] == step for axis, step in enumerate(dense))
    if is_dense and (flat or len(shape) <= 1):
        return Vector.wrap(address, size, type, context=context)

    reaches = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)] if size else []
    before = -sum(reach for reach in reaches if reach < 0)
    count = sum(map(abs, reaches)) + 1 if size else 0
    whole = Vector.wrap(address - before * context.sizeof(type), count, type, context=context)
    return _core.view_array(Vector, whole, shape, strides, before, 0)


def remember(context: Context, key: Hashable, vector: Vector, lender: Lender | None) -> Vector:
    if len(context._borrowed) >= MAX_BORROWED:
        context._borrowed.clear()
    vector._lenders = (lender,) if lender and not context._on_cpu else ()
    context._borrowed[key] = vector
    return vector


def borrow_strided(
    context: Context, key: tuple[Any, ...], device_type: int, lender: Lender | None = None
) -> Vector:
    """For an array that is described as NumPy would, with strides in bytes.

    The key goes on after the fields that are read here, to tell it from CuPy's, which has a lender.
    """
    if (known := context._borrowed.get(key)) is not None:
        return known
    address, dtype, shape, byte_strides, flat = key[:5]
    check_place(context, device_type)
    type = _types.type_name(context, dtype)
    strides = None
    if byte_strides is not None:
        if any(
            n > 1 and step % dtype.itemsize for n, step in zip(shape, byte_strides, strict=True)
        ):
            raise ValueError(f"the strides {byte_strides} are not whole elements of {dtype}")
        strides = [step // dtype.itemsize for step in byte_strides]
    return remember(context, key, wrap(context, address, type, shape, strides, flat), lender)


def borrow_tensor(
    context: Context, key: Hashable, tensor: tuple[Any, ...], flat: bool, lender: Lender | None
) -> Vector:
    """For an array that is described by DLPack."""
    if (known := context._borrowed.get(key)) is not None:
        return known
    address, device_type, _, code, bits, lanes, shape, strides, read_only = tensor
    check_place(context, device_type)
    if lanes != 1 or (code, bits) not in _types.BY_DLPACK:
        raise TypeError(f"the device has no type for DLPack's code {code} of {bits}x{lanes} bits")
    vector = wrap(context, address, _types.BY_DLPACK[code, bits], shape, strides, flat)
    if read_only:
        vector = _core.vector_alias(Vector, context, vector, flat, True)
    return remember(context, key, vector, lender)


def lend(vector: Vector, read_only: bool, owner: object, lender: Lender) -> Vector:
    """A copy of a shared wrapper, with what belongs to one array alone."""
    context = vector.context
    own = _core.vector_alias(Vector, context, vector, False, read_only)
    own._held = owner
    own._lenders = () if context._on_cpu else (Stranger(lender),)
    return own


def exchange_converter(array_type: Any) -> Converter:
    """For a class with DLPack's table of C functions, such as PyTorch's tensor."""
    table = array_type.__dlpack_c_exchange_api__
    is_lazy = hasattr(array_type, "is_neg") and hasattr(array_type, "is_conj")
    is_neg, is_conj = (array_type.is_neg, array_type.is_conj) if is_lazy else (None, None)
    lenders: dict[int, Lender] = {}  # One for each device, so that a launch asks only once.

    def borrow(context: Context, key: bytes, tensor: tuple[Any, ...], flat: bool) -> Vector:
        lender = lenders.setdefault(tensor[2], _core.exchange_lender(table, tensor[2]))
        return borrow_tensor(context, key, tensor, flat, lender)

    return _core.exchange_converter(table, is_neg, is_conj, borrow)


def cupy_converter(cupy: Any) -> Converter:
    """CuPy's public attributes are several times cheaper than either of its protocols."""
    current_stream = cupy.cuda.get_current_stream

    def lender(_: int) -> int:
        return current_stream().ptr  # type: ignore[no-any-return]

    return _core.cupy_converter(lambda context, key: borrow_strided(context, key, DL_CUDA, lender))


def convert_numpy(context: Context, array: Any, flat: bool) -> Vector:
    """DLPack would not do, since it has no structs."""
    if hasattr(array, "mask"):
        raise TypeError("a masked array cannot be an argument")
    address, read_only = array.__array_interface__["data"]
    key = (address, array.dtype, array.shape, array.strides, flat, DL_CPU)
    vector = borrow_strided(context, key, DL_CPU)
    return _core.vector_alias(Vector, context, vector, flat, True) if read_only else vector


def convert_dlpack(context: Context, array: Any, flat: bool) -> Vector:
    device_type = array.__dlpack_device__()[0]
    check_place(context, device_type)

    def export(ours: int) -> object:
        stream = {"stream": ours or 1} if device_type in (DL_CUDA, DL_CUDA_MANAGED) else {}
        try:
            return array.__dlpack__(max_version=(1, 3), **stream)
        except TypeError:  # As the protocol says of producers that are older than max_version.
            return array.__dlpack__(**stream)

    def lender(ours: int) -> int:
        export(ours)
        return ours

    capsule = export(0)
    tensor = _core.dlpack_describe(capsule)
    vector = borrow_tensor(context, (tensor, flat), tensor, flat, None)

    # An old capsule, such as JAX's, cannot say that it may be written. The other protocol can.
    read_only = tensor[-1]
    if read_only is None:
        read_only = getattr(array, "__cuda_array_interface__", {"data": (0, True)})["data"][1]
    return lend(vector, read_only, capsule, lender)


def convert_cuda_array(context: Context, array: Any, flat: bool) -> Vector:
    import numpy

    interface = array.__cuda_array_interface__
    if interface.get("mask") is not None:
        raise TypeError("a masked array cannot be an argument")
    dtype = numpy.dtype(interface["typestr"])
    if dtype.kind == "V" and interface.get("descr"):
        dtype = numpy.lib.format.descr_to_dtype(interface["descr"])
    address, read_only = interface["data"]
    strides = interface.get("strides")
    key = (address, dtype, tuple(interface["shape"]), strides and tuple(strides), flat, DL_CUDA)
    vector = borrow_strided(context, key, DL_CUDA)

    def lender(ours: int) -> int:
        return array.__cuda_array_interface__.get("stream") or ours

    return lend(vector, read_only, array, lender)
