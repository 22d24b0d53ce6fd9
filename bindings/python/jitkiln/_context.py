"""Contexts and devices."""

from __future__ import annotations

import _thread
import os

from . import _core, _types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence
    from typing import Any, Self, TypeAlias

    from numpy.typing import DTypeLike

    from ._routines import Example
    from ._streams import Stream
    from ._vector import Vector

    Path: TypeAlias = str | os.PathLike[str]


class Record:
    """A result with the fields that its class annotates."""

    def __init__(self, *values: object) -> None:
        vars(self).update(zip(type(self).__annotations__, values, strict=True))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class DeviceInfo(Record):
    name: str
    architecture: str  # "sm_90", or "cpu".
    memory_bytes: int
    max_shared_bytes: int
    multiprocessors: int
    max_block_size: int
    ordinal: int


class Stats(Record):
    compiles: int
    memory_hits: int
    disk_hits: int
    bundle_hits: int
    compile_ns: int
    vector_bytes: int
    peak_vector_bytes: int


class Context(_core.Handle):
    """A device, with the code, options and cache of what runs on it.

    The options are those of jk_options. A switch left at None follows its environment variable.
    `log` receives ("warning" or "verbose", message) when a call of the library returns.
    """

    _on_cpu: bool
    _lock: _thread.RLock
    _local: _thread._local
    _borrowed: dict[Hashable, Vector]
    _recordings: dict[int, Any]
    _constants: dict[str, _core.Handle]
    _struct_names: dict[_types.DType, str]
    _struct_dtypes: dict[str, _types.DType]
    _struct_kinds: dict[str, int]
    _tuple_members: dict[str, dict[str, str]]

    def __new__(
        cls,
        device: str | None = None,
        *,
        architecture: str | None = None,
        nvrtc_path: Path | None = None,
        cache_dir: Path | None = None,
        cache_max_bytes: int = 0,
        compiler_options: Sequence[str] = (),
        record_path: Path | None = None,
        debug: bool | None = None,
        verbose: bool | None = None,
        cache_shared: bool | None = None,
        log: Callable[[str, str], object] | None = None,
    ) -> Self:
        def receive(level: int, text: bytes) -> None:
            if log:
                log("warning" if level == 1 else "verbose", text.decode(errors="replace"))

        self = _core.context_create(
            cls,
            device,
            architecture,
            installed_nvrtc() if nvrtc_path is None else nvrtc_path,
            cache_dir,
            cache_max_bytes,
            compiler_options,
            record_path,
            _switch(debug),
            _switch(verbose),
            _switch(cache_shared),
            receive if log else None,
        )
        self._on_cpu = architecture is None and self.device.architecture == "cpu"
        self._lock, self._local = _thread.RLock(), _thread._local()
        self._borrowed, self._recordings, self._constants = {}, {}, {}
        self._struct_names, self._struct_dtypes, self._struct_kinds = {}, {}, {}
        self._tuple_members = {}
        return self

    @property
    def device(self) -> DeviceInfo:
        return DeviceInfo(*_core.context_device(self))

    @property
    def stats(self) -> Stats:
        return Stats(*_core.context_stats(self))

    @property
    def stream(self) -> Stream | None:
        """The calling thread's current stream. None is CUDA's default stream."""
        return getattr(self._local, "stream", None)

    @stream.setter
    def stream(self, stream: Stream | None) -> None:
        _core.set_stream(self, stream)
        self._local.stream = stream

    def wait(self) -> None:
        """Waits for the work on all of the context's streams, and raises its errors."""
        _core.wait(self)

    def add_include_dir(self, path: Path) -> None:
        _core.add_include_dir(self, path)

    def add_header(self, name: str, text: str) -> None:
        """Makes `#include <name>` read `text`."""
        _core.add_header(self, name, text)

    def add_include(self, name: str) -> None:
        """Includes a header in every program."""
        _core.add_include(self, name)

    def add_code(self, text: str) -> None:
        """Adds a block of code to every program."""
        _core.add_code(self, text)

    def remove_include(self, name: str) -> None:
        _core.remove_include(self, name)

    def remove_code(self, text: str) -> None:
        _core.remove_code(self, text)

    def add_bundle(self, bundle: Path | bytes) -> None:
        """Adds the programs from `jitkiln bake`, given as a file or as its bytes."""
        if isinstance(bundle, str | os.PathLike):
            _core.add_bundle_file(self, bundle)
        else:
            _core.add_bundle(self, bundle)

    def add_struct(self, name: str, dtype: DTypeLike) -> None:
        """Declares a struct with the fields and layout of a structured dtype."""
        import numpy

        _types.add_struct(self, name, numpy.dtype(dtype))

    def match_struct(self, name: str, dtype: DTypeLike) -> None:
        """Checks a dtype's layout against a struct of the context's code, and pairs the two."""
        import numpy

        _types.match_struct(self, name, numpy.dtype(dtype))

    def set_constant(self, name: str, value: object) -> None:
        """Declares a __constant__ object in every program, or updates it without compiling.

        A Python number takes the type that the constant already has.
        """
        from ._arguments import as_argument

        with self._lock:
            argument = as_argument(self, value, like=self._constants.get(name))
            _core.set_constant(self, name, argument)
            self._constants[name] = argument
            lent = [each for each in self._constants.values() if each._held]
            self._lenders = [lender for each in lent for lender in each._lenders or ()]
            self._held = lent or None

    def sizeof(self, type: _types.TypeLike) -> int:
        return _core.type_bytes(self, _types.type_name(self, type))

    def alignof(self, type: _types.TypeLike) -> int:
        return _core.type_alignment(self, _types.type_name(self, type))

    def offsetof(self, type: _types.TypeLike, member: str) -> int:
        return _core.type_offset(self, _types.type_name(self, type), member)

    def prepare(self, examples: Iterable[Example], *, background: bool = False) -> None:
        """Builds many launches together. Each is (loop or kernel, arguments[, length])."""
        examples = list(examples)
        for example in examples:
            match example:
                case tuple((_, tuple() | list()) | (_, tuple() | list(), _)):
                    pass
                case _:
                    raise TypeError(
                        "prepare takes a list of (loop or kernel, (arguments...)[, length]), "
                        "as in prepare([(loop, (x,))])"
                    )
        if background:
            _core.prepare_in_background(self, examples)
        else:
            _core.prepare(self, examples)


def _switch(value: bool | None) -> int:
    return 0 if value is None else 1 if value else -1


def installed_nvrtc() -> str | None:
    """NVIDIA's NVRTC wheel beside this package, unless the user has chosen an NVRTC.

    The library's own search finds only the wheels of an environment that has been activated.
    """
    if any(os.environ.get(name) for name in ("JITKILN_NVRTC", "CUDA_HOME", "CUDA_PATH")):
        return None
    packages = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    wheels = ("cu13/lib/libnvrtc.so.13", "cuda_nvrtc/lib/libnvrtc.so.12")
    found = [path for wheel in wheels if os.path.exists(path := f"{packages}/nvidia/{wheel}")]
    return found[0] if found else None


_default: dict[None, Context] = {}


def default_context() -> Context:
    """The context for whatever names none. It is made at the first need, from the environment."""
    return _default.get(None) or _default.setdefault(None, Context())


def set_default_context(context: Context) -> None:
    """Objects that exist keep the context that they have."""
    _default[None] = context_of(context)


def context_of(given: Context | None, *objects: object) -> Context:
    """`given`, or else the context of the first object that has one, or else the default."""
    if isinstance(given, Context):
        return given
    if given is not None:
        raise TypeError(f"expected a jitkiln.Context, not {type(given)}")
    for each in objects:
        if isinstance(each, _core.Handle) and each.context is not None:
            return each.context
    return default_context()


def wait() -> None:
    """Waits for the default context's work, and raises its errors."""
    default_context().wait()


def device_count() -> int:
    """The number of CUDA devices. Without a working driver it raises UnavailableError."""
    return _core.device_count()


def probe(device: str | None = None) -> DeviceInfo:
    """Describes a device without opening it, or raises the reason why it cannot be used."""
    return DeviceInfo(*_core.device_probe(device))
