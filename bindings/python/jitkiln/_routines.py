"""Loops and kernels."""

from __future__ import annotations

from . import _core
from ._context import Context, Record, context_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal, Self, TypeAlias

    from ._streams import Stream

    Dim: TypeAlias = int | Sequence[int]
    Shape: TypeAlias = Literal["auto", "plain", "tiled", "packed"]
    Example: TypeAlias = (
        tuple["For | Kernel", Sequence[object]] | tuple["For | Kernel", Sequence[object], int]
    )

SHAPES: tuple[Shape, ...] = ("auto", "plain", "tiled", "packed")

# In the order of the JK_TUNE_ flags.
EFFECTS = ("block_x", "block_y", "block_z", "items_x", "items_y", "items_z", "shared")


class Attributes(Record):
    registers: int
    local_bytes: int
    static_shared_bytes: int
    max_block_size: int
    block_size: int
    resident_blocks: int
    occupancy: float


class Choice(Record):
    """What Kernel.tune chose. Calling it with arguments makes the same launch again."""

    kernel: Kernel
    values: dict[str, int]
    cluster: Dim | None
    cooperative: bool
    grid: tuple[int, int, int]
    block: tuple[int, int, int]
    shared_bytes: int
    shared_bytes_per_thread: int
    time_ms: float
    timed: int  # Candidates. Both counts are 0 if the choice came from the cache.
    skipped: int

    def __call__(self, *args: object, stream: Stream | None = None) -> None:
        self.kernel(
            self.grid,
            self.block,
            *args,
            shared_bytes=self.shared_bytes,
            shared_bytes_per_thread=self.shared_bytes_per_thread,
            cluster=self.cluster,
            cooperative=self.cooperative,
            stream=stream,
        )


class For(_core.ForHandle):
    """A parallel loop: For("a, x, y", "i", "y[i] += a * x[i];")(n, 2.0, x, y).

    A call takes a count or a range, or a tuple of them with one for each index, and then the
    arguments. It queues the loop on the current stream, or on `stream=`, and returns.
    """

    context: Context

    def __new__(
        cls,
        params: str,
        index: str,
        body: str,
        *,
        name: str | None = None,
        shape: Shape = "auto",
        context: Context | None = None,
    ) -> Self:
        if shape not in SHAPES:
            raise ValueError(f"the shape is {shape!r}; it must be one of {SHAPES}")
        self = _core.for_create(cls, context_of(context), params, index, body)
        _core.for_set_shape(self, SHAPES.index(shape))
        if name is not None:
            _core.for_set_name(self, name)
        return self

    @property
    def param_count(self) -> int:
        return _core.for_param_count(self)

    def shape(self, n: int, *args: object) -> Shape:
        """How a launch with these arguments would deal its iterations to threads."""
        return SHAPES[_core.for_shape((self, args, n))]

    def source(self, n: int, *args: object) -> str:
        """The whole program of such a launch."""
        return _core.for_source((self, args, n))

    def ptx(self, n: int, *args: object) -> str:
        return _core.for_ptx((self, args, n))

    def attributes(self, n: int, *args: object) -> Attributes:
        """What such a launch takes from the device."""
        return Attributes(*_core.for_attributes((self, args, n)))


class Kernel(_core.KernelHandle):
    """A kernel, whose body sees threadIdx, __shared__ and the rest.

    It is called as kernel(grid, block, *arguments). A grid of jitkiln.AUTO fills the device, and
    a block of None is the size with the best occupancy.
    """

    context: Context

    def __new__(
        cls, params: str, body: str, *, name: str | None = None, context: Context | None = None
    ) -> Self:
        self = _core.kernel_create(cls, context_of(context), params, body)
        if name is not None:
            _core.kernel_set_name(self, name)
        return self

    @property
    def param_count(self) -> int:
        return _core.kernel_param_count(self)

    def launch_n(self, n: int, *args: object) -> None:
        """Launches whole blocks of the best size, just enough of them for `n` threads."""
        _core.kernel_launch_n((self, args, n))

    def source(self, *args: object) -> str:
        return _core.kernel_source((self, args))

    def ptx(self, *args: object) -> str:
        return _core.kernel_ptx((self, args))

    def block_size(
        self, *args: object, shared_bytes: int = 0, shared_bytes_per_thread: int = 0
    ) -> int:
        """The block size with the best occupancy."""
        launch = launch_of(None, shared_bytes, shared_bytes_per_thread)
        return _core.kernel_block_size((self, args), launch)

    def resident_blocks(
        self,
        *args: object,
        block: Dim | None = None,
        shared_bytes: int = 0,
        shared_bytes_per_thread: int = 0,
    ) -> int:
        """The blocks that the whole device holds at once."""
        launch = launch_of(block, shared_bytes, shared_bytes_per_thread)
        return _core.kernel_resident_blocks((self, args), launch)

    def attributes(
        self,
        *args: object,
        block: Dim | None = None,
        shared_bytes: int = 0,
        shared_bytes_per_thread: int = 0,
    ) -> Attributes:
        """What such a launch takes from the device."""
        launch = launch_of(block, shared_bytes, shared_bytes_per_thread)
        return Attributes(*_core.kernel_attributes((self, args), launch))

    def tune(
        self,
        *args: object,
        values: Mapping[str, Sequence[int]] | None = None,
        effects: Mapping[str, str] | None = None,
        items: Dim | None = None,
        grid: Dim | None = None,
        block: Dim | None = None,
        shared_bytes: int = 0,
        shared_bytes_per_thread: int = 0,
        cluster: Dim | None = None,
        cooperative: bool = False,
        stream: Stream | None = None,
    ) -> Choice:
        """Times each combination of `values`, whose names the body sees, and launches the fastest.

        `effects` says what a name does to the launch: "block_x", "items_y", "shared" and so on,
        joined by spaces. The grid is `grid`, or just enough blocks for `items`.
        """
        values, effects = values or {}, effects or {}
        if unknown := effects.keys() - values.keys():
            raise ValueError(f"there are effects but no values for {sorted(unknown)}")
        if grid is None and items is None:
            raise TypeError("tuning needs a `grid` or a number of `items`")
        tunables = [(name, values[name], effect_flags(effects.get(name, ""))) for name in values]
        launch = (grid, block, cluster, shared_bytes, shared_bytes_per_thread, cooperative, stream)
        tuned, chosen, rest = _core.kernel_tune(Kernel, (self, args), launch, items, tunables)
        tuned._param_kinds = self._param_kinds
        return Choice(tuned, dict(zip(values, chosen, strict=True)), cluster, cooperative, *rest)


def effect_flags(effects: str) -> int:
    if unknown := set(effects.split()) - set(EFFECTS):
        raise ValueError(f"the effects {sorted(unknown)} are not among {EFFECTS}")
    return sum(1 << bit for bit, effect in enumerate(EFFECTS) if effect in effects.split())


def launch_of(block: Dim | None, shared_bytes: int, per_thread: int) -> _core._Launch:
    return None, block, None, shared_bytes, per_thread, False, None
