"""Modules: whole CUDA files, whose kernels and variables are looked up by name."""

from __future__ import annotations

import os

from . import _core, _types
from ._context import Context, context_of
from ._routines import Kernel
from ._vector import host_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Self, TypedDict, Unpack

    from numpy.typing import ArrayLike, NDArray

    from ._context import Path

    class Options(TypedDict, total=False):
        name: str | None
        instances: Sequence[str]
        init: str | None
        final: str | None
        context: Context | None


def open_options(
    name: str | None = None,
    instances: Sequence[str] = (),
    init: str | None = None,
    final: str | None = None,
    context: Context | None = None,
) -> tuple[Context, _core._ModuleOptions]:
    return context_of(context), (name, instances, init, final)


class Module(_core.Handle):
    """CUDA source, compiled now. module["saxpy"] is a kernel.

    Each way of making one takes the options of jk_module_options, and `context`.
    """

    context: Context

    def __new__(cls, source: str, **options: Unpack[Options]) -> Self:
        context, rest = open_options(**options)
        return _core.module_create(cls, context, source, rest)

    @classmethod
    def from_file(cls, path: Path, **options: Unpack[Options]) -> Self:
        context, rest = open_options(**options)
        return _core.module_create_file(cls, context, path, rest)

    @classmethod
    def link(cls, sources: Sequence[Path], **options: Unpack[Options]) -> Self:
        """Compiles each source on its own, and links them. A str is text, and a Path is a file."""
        if isinstance(sources, str):
            raise TypeError("expected a list of sources, not one str")
        context, rest = open_options(**options)
        units = [(each, None) if isinstance(each, str) else (None, each) for each in sources]
        return _core.module_link(cls, context, units, rest)

    @classmethod
    def load(cls, binary: Path | bytes, **options: Unpack[Options]) -> Self:
        """Loads PTX, a cubin or a fatbin, given as a file or as its bytes."""
        context, rest = open_options(**options)
        if isinstance(binary, str | os.PathLike):
            return _core.module_load_file(cls, context, binary, rest)
        return _core.module_load(cls, context, binary, rest)

    @property
    def ptx(self) -> str:
        return _core.module_ptx(self)

    @property
    def kernel_names(self) -> list[str]:
        """As "saxpy(float, float*, int)"."""
        return [_core.module_kernel_name(self, i) for i in range(_core.module_kernel_count(self))]

    def __getitem__(self, name: str) -> Kernel:
        """The kernel called "saxpy", "physics::step" or "scale<float, 4>"."""
        kernels: dict[str, Kernel] = vars(self).setdefault("_kernels", {})
        if name not in kernels:
            kernel = _core.module_kernel(Kernel, self, name)
            types = (_core.kernel_param_type(kernel, i) for i in range(kernel.param_count))
            kernel._param_kinds = bytes(_types.KINDS.get(type or "", 0) for type in types)
            kernels[name] = kernel
        return kernels[name]

    def read(self, name: str, type: _types.TypeLike) -> NDArray[Any]:
        """A __device__ or __constant__ variable, as elements of `type`."""
        import numpy

        dtype = _types.dtype_of(self.context, _types.type_name(self.context, type))
        count, rest = divmod(_core.module_variable_bytes(self, name), dtype.itemsize)
        if rest:
            raise ValueError(f"{name} does not hold whole elements of {dtype}")
        host = numpy.empty(count, dtype)
        _core.module_read(self, name, host.reshape(-1).view("u1"))
        return host

    def write(self, name: str, type: _types.TypeLike, data: ArrayLike) -> None:
        """Sets a whole variable to elements of `type`."""
        host, _ = host_bytes(self.context, _types.type_name(self.context, type), data)
        _core.module_write(self, name, host)
