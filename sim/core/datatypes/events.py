"""Events, by which the rules say what is happening to whoever narrates the game.

The compiler leaves these calls out of machine code. When the rules run as plain Python, the calls go to the current
thread's listener, if it has one. An event is a member of the game's own `Event`, and its details are whole numbers.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import Protocol

from sim.core.compiler import uncompiled_only


class Listener(Protocol):
    """Receives the events of the rules that run inside `listening`."""

    def on_start(self, event: IntEnum, *details: int) -> None: ...
    def on_end(self, event: IntEnum) -> None: ...


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@uncompiled_only
def report_start(event: IntEnum, *details: int) -> None:
    """Say that this event causes every change to the state until `report_end`. Events may nest."""
    if listener := _listener.get():
        listener.on_start(event, *details)


@uncompiled_only
def report_end(event: IntEnum) -> None:
    """Say that the event which started last is over."""
    if listener := _listener.get():
        listener.on_end(event)


@uncompiled_only
def report(event: IntEnum, *details: int) -> None:
    """Say that this event has just happened."""
    report_start(event, *details)
    report_end(event)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the events that this thread reports inside the block to the listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
