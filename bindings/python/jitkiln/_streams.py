"""Streams and events."""

from __future__ import annotations

from . import _core
from ._context import Context, context_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self


class Stream(_core.Handle):
    """A queue of work. Within `with stream:` it is the thread's current one."""

    context: Context

    def __new__(cls, *, context: Context | None = None) -> Self:
        return _core.stream_create(cls, context_of(context))

    @classmethod
    def wrap(cls, stream: Any, *, context: Context | None = None) -> Self:
        """Uses another library's stream, or a CUstream given as an integer."""
        handle = stream.__cuda_stream__()[1] if hasattr(stream, "__cuda_stream__") else stream
        self = _core.stream_wrap(cls, context_of(context), handle)
        self._held = stream
        return self

    @property
    def handle(self) -> int:
        return _core.stream_handle(self)

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.handle

    def wait(self) -> None:
        """Waits for the stream's work, and raises its errors."""
        _core.stream_wait(self)

    def __enter__(self) -> Self:
        vars(self.context._local).setdefault("outer", []).append(self.context.stream)
        self.context.stream = self
        return self

    def __exit__(self, *exception: object) -> None:
        self.context.stream = self.context._local.outer.pop()


class Event(_core.Handle):
    """A point in a stream's work. Until it is first recorded it counts as reached."""

    context: Context

    def __new__(cls, *, context: Context | None = None) -> Self:
        return _core.event_create(cls, context_of(context))

    def record(self, stream: Stream | None = None) -> Self:
        """Moves the event to the end of the work so far on `stream`, or the current one."""
        _core.event_record(self, stream)
        return self

    def wait(self) -> None:
        _core.event_wait(self)

    @property
    def reached(self) -> bool:
        return _core.event_query(self)

    def elapsed_ms(self, end: Event) -> float:
        """Waits for both events, and gives the time from this one to `end`."""
        return _core.event_elapsed_ms(self, end)

    def hold_back(self, stream: Stream | None = None) -> None:
        """Makes later work on `stream`, or the current one, wait for the event. It returns now."""
        _core.stream_wait_event(stream, self)


def thread_event(context: Context) -> Event:
    """For use within one call. A wait that is queued is not affected by a later record."""
    if not hasattr(context._local, "event"):
        context._local.event = Event(context=context)
    event: Event = context._local.event
    return event


def order(context: Context, first: Stream | None, then: Stream | None) -> None:
    """Makes later work on `then` follow the work so far on `first`. None is the current stream."""
    thread_event(context).record(first).hold_back(then)


def wait_for(context: Context, stream: Stream | None) -> None:
    thread_event(context).record(stream).wait()


def current_handle(context: Context) -> int:
    return context.stream.handle if context.stream else 0


def plain_handle(handle: int) -> int:
    """0 for each of CUDA's default streams, which CUDA orders against each other."""
    return handle if handle > 2 else 0
