"""Records for working out that are too large to zero at every decision. `compiler/scratch.py` has the compiled form."""

import ctypes
from typing import Any, TypeVar

from sim.core.records import Record

R = TypeVar("R", bound=Record)

RUBBISH = 0x7F
"""Fills an unfilled record when bounds are checked, so that a field which is read too early spoils a test."""


def unfilled(kind: type[R]) -> R:
    """Like `kind()`, but a field holds rubbish until it is written."""
    record: Any = kind()
    ctypes.memset(ctypes.addressof(record), RUBBISH, ctypes.sizeof(record))
    return record  # type: ignore[no-any-return]
