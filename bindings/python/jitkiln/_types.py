"""Device types, and the NumPy dtypes that match them. NumPy is imported only when it is needed."""

from __future__ import annotations

from . import _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    import numpy
    from numpy.typing import DTypeLike

    from ._context import Context

    DType: TypeAlias = numpy.dtype[Any]
    TypeLike: TypeAlias = str | DTypeLike

# DLPack's codes.
INT, UINT, FLOAT, BFLOAT, COMPLEX, BOOL = 0, 1, 2, 4, 5, 6

# In the order of jk_kind: the library's name, NumPy's, and DLPack's code and bits.
SCALARS = [
    ("bool", "bool", BOOL, 8),
    ("char", "int8", INT, 8),
    ("int8_t", "int8", INT, 8),
    ("uint8_t", "uint8", UINT, 8),
    ("int16_t", "int16", INT, 16),
    ("uint16_t", "uint16", UINT, 16),
    ("int", "int32", INT, 32),
    ("unsigned", "uint32", UINT, 32),
    ("int64_t", "int64", INT, 64),
    ("uint64_t", "uint64", UINT, 64),
    ("__half", "float16", FLOAT, 16),
    ("__nv_bfloat16", "bfloat16", BFLOAT, 16),
    ("float", "float32", FLOAT, 32),
    ("double", "float64", FLOAT, 64),
    ("jk::complex<float>", "complex64", COMPLEX, 64),
    ("jk::complex<double>", "complex128", COMPLEX, 128),
]
BY_NUMPY_NAME = {numpy_name: name for name, numpy_name, _, _ in SCALARS}
BY_DLPACK = {(code, bits): name for name, _, code, bits in SCALARS}

# The jk_kind of each number type, under the library's name and under C's.
KINDS = {name: kind for kind, (name, _, _, _) in enumerate(SCALARS, 1)}
KINDS |= {
    name: KINDS[same]
    for same, names in {
        "int8_t": ["signed char"],
        "uint8_t": ["unsigned char", "uchar"],
        "int16_t": ["short"],
        "uint16_t": ["unsigned short", "ushort"],
        "int": ["int32_t"],
        "unsigned": ["unsigned int", "uint", "uint32_t"],
        "int64_t": ["long", "long long", "longlong"],
        "uint64_t": ["unsigned long", "unsigned long long", "ulong", "ulonglong", "size_t"],
        "__half": ["half"],
        "__nv_bfloat16": ["bfloat16"],
        "jk::complex<float>": ["complex<float>"],
        "jk::complex<double>": ["complex<double>"],
    }.items()
    for name in names
}


def lanes_of(name: str) -> tuple[int, int]:
    """The kind and count of the numbers in `float` or `float4`; (0, 0) for any other type."""
    if name in KINDS:
        return KINDS[name], 1
    if name[-1:] in ("1", "2", "3", "4") and name[:-1] in KINDS:
        return KINDS[name[:-1]], int(name[-1])
    return 0, 0


def kinds_in(context: Context, name: str) -> int:
    """A bit for each kind of number that the type is known to hold."""
    return context._struct_kinds.get(name) or 1 << lanes_of(name)[0]


def type_name(context: Context, type: TypeLike) -> str:
    """The device's name for a type. A structured dtype that has none is declared now."""
    if isinstance(type, str):
        return BY_NUMPY_NAME.get(type, type)

    import numpy

    dtype = numpy.dtype(type)
    if dtype.names is not None:
        if dtype not in context._struct_names:
            import hashlib

            # The same in every process, so that the cache finds what was compiled for it.
            digest = hashlib.sha256(repr(dtype).encode()).hexdigest()
            add_struct(context, f"struct_{digest[:16]}", dtype)
        return context._struct_names[dtype]
    if not dtype.isnative or dtype.name not in BY_NUMPY_NAME:
        raise TypeError(f"the device has no type for {dtype!r}")
    return BY_NUMPY_NAME[dtype.name]


def dtype_of(context: Context, name: str) -> DType:
    """The dtype of an element. A struct that has been given none is plain bytes."""
    import numpy

    if name in context._struct_dtypes:
        return context._struct_dtypes[name]
    if name in context._tuple_members:
        members = context._tuple_members[name].items()
        return numpy.dtype([(key, dtype_of(context, type)) for key, type in members], align=True)

    kind, lanes = lanes_of(name)
    if not kind:
        return numpy.dtype((numpy.void, _core.type_bytes(context, name)))
    numpy_name = SCALARS[kind - 1][1]
    if numpy_name == "bfloat16":
        try:
            __import__("ml_dtypes")
        except ImportError:
            raise TypeError("NumPy has no bfloat16 unless ml_dtypes is installed") from None
    return numpy.dtype(numpy_name if lanes == 1 else (numpy_name, (lanes,)))


def fields_of(dtype: DType) -> list[tuple[int, str, DType]]:
    """The offset, name and dtype of each field, in the order of memory."""
    if not dtype.fields:
        raise TypeError(f"{dtype!r} has no fields")
    return sorted((dtype.fields[name][1], name, dtype[name]) for name in dtype.names or ())


def check_identifier(name: str) -> None:
    if not (name.isascii() and name.isidentifier()):
        raise ValueError(f"{name!r} is not a name that device code can use")


def struct_source(context: Context, name: str, dtype: DType) -> str:
    check_identifier(name)
    lines, end, packed = [], 0, False
    for offset, field, kind in fields_of(dtype):
        check_identifier(field)
        if offset < end:
            raise ValueError(f"the field {field!r} overlaps the one before it")
        type = type_name(context, kind.base)
        alignment = _core.type_alignment(context, type)
        packed |= bool(offset % alignment or dtype.itemsize % alignment)
        lines += [f"char jk_gap_{end}[{offset - end}];"] * (offset > end)
        lines += [f"{type} {field}{''.join(f'[{extent}]' for extent in kind.shape)};"]
        end = offset + kind.itemsize
    lines += [f"char jk_gap_{end}[{dtype.itemsize - end}];"] * (dtype.itemsize > end)
    source = f"struct {name} {{ {' '.join(lines)} }};"
    return f"#pragma pack(push, 1)\n{source}\n#pragma pack(pop)" if packed else source


def add_struct(context: Context, name: str, dtype: DType) -> None:
    with context._lock:
        if context._struct_dtypes.get(name) == dtype:
            return
        source = struct_source(context, name, dtype)
        _core.add_code(context, source)
        try:
            pair_struct(context, name, dtype)
        except BaseException:
            _core.remove_code(context, source)
            raise


def pair_struct(context: Context, name: str, dtype: DType) -> None:
    size = _core.type_bytes(context, name)
    if size != dtype.itemsize:
        raise ValueError(f"{name} has {size} bytes on the device, and the dtype {dtype.itemsize}")
    context._struct_kinds[name] = kinds_in_dtype(dtype)
    context._struct_dtypes[name] = dtype
    context._struct_names[dtype] = name


def kinds_in_dtype(dtype: DType) -> int:
    kinds = 1 << KINDS.get(BY_NUMPY_NAME.get(dtype.base.name, ""), 0)
    for name in dtype.base.names or ():
        kinds |= kinds_in_dtype(dtype.base[name])
    return kinds


def match_struct(context: Context, name: str, dtype: DType) -> None:
    if context._struct_dtypes.get(name) == dtype:
        return
    for offset, field, _ in fields_of(dtype):
        found = _core.type_offset(context, name, field)
        if found != offset:
            raise ValueError(
                f"{name}.{field} is at byte {found} on the device, and at {offset} in the dtype; "
                "a dtype made with align=True is laid out as C's struct is"
            )
    pair_struct(context, name, dtype)
