"""Lets the command line learn how the run in progress can be resumed.

It must know before Ctrl-C comes, since it may then have to end its process from another thread.
"""

from collections.abc import Callable
from contextvars import ContextVar

resume_hint_receiver: ContextVar[Callable[[str], None] | None] = ContextVar("resume_hint_receiver", default=None)
"""A command calls this with the hint once it has locked its folder. It is None in a call from Python."""
