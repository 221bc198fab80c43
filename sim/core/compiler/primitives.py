"""Operations on bits and raw memory that compile to a few instructions. `backend/primitives.py` compiles them."""

import ctypes
from typing import Any, TypeVar

T = TypeVar("T")

POISON = 0x7F
"""The byte that fills an uninitialized record when bounds are checked, so that reading too early fails a test."""


def lowest_bit(bits: int) -> int:
    """Return the position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


def count_bits(bits: int) -> int:
    """Return the number of set bits."""
    return bits.bit_count()


def copy_bytes(target: Any, source: Any, count: int) -> None:
    """Copy the first bytes of one record into another."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), count)


def clear_bytes(target: Any, count: int) -> None:
    """Zero the first bytes of a record."""
    ctypes.memset(ctypes.addressof(target), 0, count)


def uninitialized(kind: type[T]) -> T:
    """Return a new record without spending time on zeroing it. Write each field before reading it."""
    record: Any = kind()
    ctypes.memset(ctypes.addressof(record), POISON, ctypes.sizeof(record))
    return record  # type: ignore[no-any-return]


def record_in(kind: type[T], memory: Any) -> T:
    """Return the record of this kind that lies at the start of another record, which must be large enough.

    Use that memory as only one kind of record, or as records that start with the same one.
    """
    return kind.from_buffer(memory)  # type: ignore[attr-defined, no-any-return]
