"""Large records for working out: made without zeroing, or kept between decisions. See `compiler/scratch.py` too."""

import ctypes
from typing import Any, TypeVar

from sim.core.datatypes.records import Record

R = TypeVar("R", bound=Record)
T = TypeVar("T")

CACHE_LINE = 64
RUBBISH = 0x7F
"""Fills an unfilled record when bounds are checked, so that a field which is read too early spoils a test."""


def unfilled(kind: type[R]) -> R:
    """Like `kind()`, but a field holds rubbish until it is written."""
    record: Any = kind()
    ctypes.memset(ctypes.addressof(record), RUBBISH, ctypes.sizeof(record))
    return record  # type: ignore[no-any-return]


def same_bytes(first: T, second: T) -> bool:
    """Compares two records or arrays of one type, many bytes at once."""
    return bytes(first) == bytes(second)  # type: ignore[call-overload,no-any-return]


def laid_in(room: Any, kind: type[T]) -> T:
    """The bytes of an array, read as a record. It starts on a cache line, so the array needs one to spare."""
    return kind.from_buffer(room, -ctypes.addressof(room) % CACHE_LINE)  # type: ignore[attr-defined,no-any-return]
