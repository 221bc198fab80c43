"""Helpers that turn a game's log records into polars columns.

The columns are held in the types that are cheapest to write: narrow numbers, enums and arrays. They read back from a
file as numbers of 64 bits, plain text and lists.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray


def view_of(array: Any, count: int) -> NDArray[Any]:
    """Return the first rows of a record's array, as a NumPy array with the same field names and the same memory.

    The functions below copy what they are given, so their columns outlast the record's content.
    """
    return np.frombuffer(array, _row_type(array._type_), count)


def rows_of(array: Any, count: int) -> NDArray[Any]:
    """Return a copy of those rows."""
    rows = view_of(array, count)
    return rows.view(np.uint8).copy().view(rows.dtype)  # NumPy would copy the fields one by one


@cache
def _row_type(kind: type[object]) -> np.dtype[Any]:
    return np.dtype(kind)


def columns_of(record: Any, count: int) -> dict[str, NDArray[Any]]:
    """Return a view of the first items of each array in a record, by the name of its field."""
    return {name: view_of(getattr(record, name), count) for name in record.hints}


def numbers(values: NDArray[Any]) -> pl.Series:
    """Return a column of whole numbers. It is as narrow as the values are, so do any arithmetic on those first."""
    return pl.Series(values.copy())


def optional(values: NDArray[Any]) -> pl.Series:
    """Return a column in which each negative number has become null."""
    column = numbers(values)
    return only_where(column, column >= 0)


def only_where(column: pl.Series, applies: pl.Series) -> pl.Series:
    """Return the column with a null in each row to which it does not apply."""
    return column.zip_with(applies, _null(column.dtype))


@cache
def _null(kind: pl.DataType) -> pl.Series:
    return pl.Series([None], dtype=kind)


def named(ids: Sequence[str], indices: NDArray[Any]) -> pl.Series:
    """Return a column of the ids at these indices."""
    return _enum_of(tuple(ids)).gather(pl.Series(indices.astype(np.uint32)))


@lru_cache(maxsize=64)
def _enum_of(ids: tuple[str, ...]) -> pl.Series:
    return pl.Series(ids, dtype=pl.Enum(list(dict.fromkeys(ids))))


def number_lists(values: NDArray[Any]) -> pl.Series:
    """Return a column with a list of whole numbers for each row of a matrix."""
    if values.size == 0:
        return pl.Series([[]], dtype=pl.List(pl.Int64)).new_from_index(0, len(values))
    return pl.Series(values.flatten()).reshape(values.shape)


def named_lists(ids: Sequence[str], indices: NDArray[Any]) -> pl.Series:
    """Return a column with a list of ids for each row of a matrix of indices."""
    if indices.size == 0:
        return pl.Series([[]], dtype=pl.List(_enum_of(tuple(ids)).dtype)).new_from_index(0, len(indices))
    return named(ids, indices.ravel()).reshape(indices.shape)


def ragged_lists(ids: Sequence[str], indices: NDArray[Any], lengths: NDArray[Any]) -> pl.Series:
    """Return a column of lists of ids with these lengths, cut from one run of indices."""
    padded = np.zeros((len(lengths), lengths.max(initial=0)), np.int32)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = indices
    kind = pl.List(_enum_of(tuple(ids)).dtype)
    rows = pl.DataFrame({"ids": named_lists(ids, padded).cast(kind), "length": numbers(lengths)})
    return rows.select(pl.col("ids").list.head("length")).to_series()
