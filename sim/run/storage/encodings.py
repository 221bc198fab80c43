"""Turning one column into the content of its Parquet pages, as the format's Encodings.md describes them.

Whole numbers and text are stored as a dictionary of values, and a code of a few bits for each row. A log's numbers are
small, so their dictionary is simply every number from the lowest to the highest, and no value has to be looked up.
"""

import struct
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.run.storage.thrift import varint

LONGEST_DICTIONARY = 1 << 16
"""A column whose numbers span more than this is stored plainly."""
WIDTHS = (1, 2, 4, 8, 16, 32)
"""The bits for a code. NumPy packs these widths quickly, and compression takes out the bits that are spare."""
RUN_BITS = 96
"""Codes are stored as runs if a run would otherwise take this many bits on average."""
NULL_LIST, EMPTY_LIST, NULL_ITEM = 0, 1, 2
"""These are the definition levels in a column of lists. An item with a value has the next."""
LENGTH = struct.Struct("<I")
ONE, ZERO = (pl.Series([number], dtype=pl.UInt8) for number in (1, 0))


class Physical(IntEnum):
    """Parquet's numbers for the types in which the logs are stored."""

    BOOLEAN = 0
    INT64 = 2
    DOUBLE = 5
    BYTE_ARRAY = 6


class Values(NamedTuple):
    """The values of a column that are not null. With a dictionary, `content` holds their codes."""

    physical: Physical
    content: bytes
    dictionary: bytes = b""
    dictionary_length: int = 0


def encode(column: pl.Series, is_list: bool) -> tuple[int, bytes, Values]:
    """Return the number of a column's entries, their levels, which say where lists start and nulls lie, and values."""
    items, lengths = _items(column) if is_list else (column, None)
    present, values = _without_nulls(items)
    levels = [_packed(present, 1)] if lengths is None else _list_levels(present, lengths)
    return len(items), _with_lengths(levels), _values(values)


def _list_levels(present: NDArray[np.uint8], lengths: NDArray[np.int64]) -> list[bytes]:
    spans = np.maximum(lengths, 1)
    starts = spans.cumsum() - spans
    continues, defined = np.ones_like(present), present + np.uint8(NULL_ITEM)
    continues[starts] = 0
    defined[starts[lengths == 0]], defined[starts[lengths < 0]] = EMPTY_LIST, NULL_LIST
    return [_packed(continues, 1), _packed(defined, 2)]


def _items(lists: pl.Series) -> tuple[pl.Series, NDArray[np.int64]]:
    """Return all the items, with a null for each list that has none, and each list's length, which is -1 for a null."""
    if isinstance(kind := lists.dtype, pl.Array):
        return lists.reshape((-1,)), np.full(len(lists), kind.size)
    lengths = lists.list.len().cast(pl.Int64)
    lengths = lengths.fill_null(-1) if lengths.has_nulls() else lengths
    return lists.explode(empty_as_null=True, keep_nulls=True), lengths.to_numpy()


def _without_nulls(column: pl.Series) -> tuple[NDArray[np.uint8], pl.Series]:
    """Return 1 for each row that has a value and 0 for each null, and the values."""
    if (nulls := column.null_count()) in (0, len(column)):
        return np.full(len(column), not nulls, np.uint8), column.slice(nulls)
    is_present = column.is_not_null()
    return _as_bytes(is_present), column.filter(is_present)


def _as_bytes(flags: pl.Series) -> NDArray[np.uint8]:
    """Return 1 or 0 for each flag. Polars chooses between two numbers far faster than it converts flags."""
    return ONE.new_from_index(0, len(flags)).zip_with(flags, ZERO).to_numpy()


def _values(column: pl.Series) -> Values:
    kind = column.dtype
    if isinstance(kind, pl.Boolean):
        return Values(Physical.BOOLEAN, _bits(_as_bytes(column), 1))
    if kind.is_float():
        return Values(Physical.DOUBLE, column.to_numpy().astype("<f8").tobytes())
    if kind.is_integer():
        return _whole_numbers(column.to_numpy())
    if column.is_empty():
        return Values(Physical.BYTE_ARRAY, b"")
    if not isinstance(kind, pl.Enum):
        if 2 * column.n_unique() > len(column):
            return Values(Physical.BYTE_ARRAY, _texts(column))
        column = column.cast(kind := pl.Enum(column.unique(maintain_order=True)))
    codes, names = column.to_physical().to_numpy(), kind.categories
    return Values(Physical.BYTE_ARRAY, _codes(codes, len(names)), _texts(names), len(names))


def _whole_numbers(numbers: NDArray[Any]) -> Values:
    low, high = (numbers.min(), numbers.max()) if len(numbers) else (0, -1)
    span = int(high) - int(low) + 1
    if not 0 < span <= min(len(numbers) // 2, LONGEST_DICTIONARY):
        return Values(Physical.INT64, numbers.astype("<i8").tobytes())
    dictionary = np.arange(int(low), int(high) + 1, dtype="<i8")
    return Values(Physical.INT64, _codes(numbers - low if low else numbers, span), dictionary.tobytes(), span)


def _texts(texts: pl.Series) -> bytes:
    return _with_lengths(texts.cast(pl.Binary).to_list())


def _with_lengths(parts: list[bytes]) -> bytes:
    return b"".join(chain.from_iterable(zip(map(LENGTH.pack, map(len, parts)), parts, strict=True)))


def _codes(codes: NDArray[Any], count: int) -> bytes:
    """Return the codes of a dictionary with so many values, after their width."""
    width = next(width for width in WIDTHS if count <= 1 << width)
    return bytes([width]) + _packed(codes.astype(f"<u{max(1, width // 8)}", copy=False), width)


def _packed(codes: NDArray[Any], width: int) -> bytes:
    """Return codes as runs of equal ones if those are long, and otherwise side by side in groups of eight."""
    changes = codes[1:] != codes[:-1]
    if not (later_runs := np.count_nonzero(changes)):
        return varint(len(codes) << 1) + codes[:1].tobytes()
    if RUN_BITS * (later_runs + 1) > width * len(codes):
        return varint(-(-len(codes) // 8) << 1 | 1) + _bits(codes, width)
    bounds = np.concatenate([[0], np.flatnonzero(changes) + 1, [len(codes)]])
    runs = np.empty(len(bounds) - 1, [("length", "<u4"), ("code", codes.dtype)])
    runs["length"], runs["code"] = _four_byte_varints((bounds[1:] - bounds[:-1]) << 1), codes[bounds[:-1]]
    return runs.tobytes()


def _four_byte_varints(numbers: NDArray[Any]) -> NDArray[Any]:
    """Return numbers below 2**28 as `varint` does, but with leading zeros, so that all have one size."""
    return np.asarray(sum((numbers >> 7 * byte & 0x7F) << 8 * byte for byte in range(4)) | 0x808080)


def _bits(codes: NDArray[Any], width: int) -> bytes:
    """Return the codes with so many bits each, the lowest first, filled up to a multiple of eight codes."""
    if width == 1:
        return np.packbits(codes, bitorder="little").tobytes()
    if spare := -len(codes) % 8:
        codes = np.concatenate([codes, np.zeros(spare, codes.dtype)])
    while width < 8:
        pairs = codes.view("<u2")
        codes, width = (pairs | pairs >> (8 - width)).astype(np.uint8), 2 * width
    return codes.tobytes()
