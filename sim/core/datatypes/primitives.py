"""Operations that compile to a machine instruction or two. `compiler/lowering.py` holds their compiled forms."""

import ctypes
from typing import Any


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (bits & -bits).bit_length() - 1


def count_bits(bits: int) -> int:
    return bits.bit_count()


def copy_bytes(target: Any, source: Any, count: int) -> None:
    """Copy the first bytes of one record into another."""
    ctypes.memmove(ctypes.addressof(target), ctypes.addressof(source), count)


def clear_bytes(target: Any, count: int) -> None:
    """Zero the first bytes of a record."""
    ctypes.memset(ctypes.addressof(target), 0, count)
