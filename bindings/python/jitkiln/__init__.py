"""CUDA kernels and parallel loops, written as strings and compiled at run time.

saxpy = jitkiln.For("a, x, y", "i", "y[i] += a * x[i];")
saxpy(len(x), 2.0, x, y)
"""

from . import algorithms, op, views
from ._arguments import Argument, Functor, Operator, Tuple, pointer, value, value_of, vector_of
from ._context import (
    Context,
    DeviceInfo,
    Stats,
    default_context,
    device_count,
    probe,
    set_default_context,
    wait,
)
from ._core import (
    AUTO,
    ArgumentError,
    CompileError,
    DeviceError,
    Error,
    FileError,
    LimitError,
    OutOfMemoryError,
    UnavailableError,
)
from ._core import VERSION as __version__
from ._graph import Graph
from ._module import Module
from ._routines import Attributes, Choice, For, Kernel
from ._streams import Event, Stream
from ._vector import Vector, asvector, read_only

__all__ = [
    "AUTO",
    "Argument",
    "ArgumentError",
    "Attributes",
    "Choice",
    "CompileError",
    "Context",
    "DeviceError",
    "DeviceInfo",
    "Error",
    "Event",
    "FileError",
    "For",
    "Functor",
    "Graph",
    "Kernel",
    "LimitError",
    "Module",
    "Operator",
    "OutOfMemoryError",
    "Stats",
    "Stream",
    "Tuple",
    "UnavailableError",
    "Vector",
    "__version__",
    "algorithms",
    "asvector",
    "default_context",
    "device_count",
    "op",
    "pointer",
    "probe",
    "read_only",
    "set_default_context",
    "value",
    "value_of",
    "vector_of",
    "views",
    "wait",
]
