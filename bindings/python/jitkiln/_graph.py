"""Graphs: launches and copies that are recorded once, and replayed by one call."""

from __future__ import annotations

import _thread

from . import _core, _types
from ._arguments import as_element, is_number
from ._context import Context, context_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Self

    from ._foreign import Lender
    from ._streams import Stream


class Graph:
    """Within `with Graph() as graph:` this thread's launches become steps, and do not run.

    graph() then replays them. The graph keeps their arguments alive.
    """

    def __init__(self, *, context: Context | None = None) -> None:
        self.context = context_of(context)
        self._handle: _core.Handle | None = None
        self._held: list[object] = []
        self._lenders: dict[Lender, None] = {}
        self._param_types: dict[tuple[str, int | None], str] = {}

    def __enter__(self) -> Self:
        if self._handle is not None:
            raise ValueError("a graph is recorded only once")
        self._handle = _core.graph_begin(_core.Handle, self.context)
        self._thread = _thread.get_ident()
        self.context._recordings[self._thread] = self
        return self

    def __exit__(self, exception_type: object, *rest: object) -> None:
        del self.context._recordings[self._thread]
        graph = self._recorded()
        graph._held, graph._lenders = self._held or None, list(self._lenders)
        if exception_type is not None:
            self._handle = None  # Half of the steps must not pass for all of them.
        _core.graph_end(graph)

    def _depend_on(self, held: object, lenders: Iterable[Lender] | None) -> None:
        self._held.append(held)
        self._lenders.update(dict.fromkeys(lenders or ()))

    def _recorded(self) -> _core.Handle:
        if self._handle is None:
            raise ValueError("the graph has not been recorded; use `with graph:`")
        return self._handle

    @property
    def step_count(self) -> int:
        """The steps so far, and so during the recording the number that the next one gets."""
        return _core.graph_step_count(self._recorded())

    def __call__(self, *, stream: Stream | None = None) -> None:
        """Queues the steps on `stream`, or the current one."""
        _core.graph_launch(self._recorded(), stream)

    def set(self, name: str, value: object, *, step: int | None = None) -> None:
        """Changes the argument for the parameter `name`, in every step that has one or in `step`.

        A Python number takes the type that was recorded.
        """
        known = self._param_types.get((name, step))
        try:
            return self._set(name, step, as_element(self.context, value, known or ""))
        except _core.ArgumentError as error:
            # The library tells the recorded type only when it refuses another.
            recorded = str(error).partition(" was recorded as ")[2].partition(", and ")[0]
            if known or not is_number(value) or recorded not in _types.KINDS:
                raise
        self._param_types[name, step] = recorded
        return self._set(name, step, as_element(self.context, value, recorded))

    def _set(self, name: str, step: int | None, value: object) -> None:
        if step is None:
            _core.graph_set(self._recorded(), name, value)
        else:
            _core.graph_set_step(self._recorded(), step, name, value)
