"""From arrays of records to polars columns, for the logs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray


def rows_of(array: Any, count: int) -> NDArray[Any]:
    """A copy of the first rows of a record's array, as a NumPy array with the same field names."""
    return np.frombuffer(array, dtype=np.dtype(array._type_), count=count).copy()


def numbers(values: NDArray[Any]) -> pl.Series:
    """Whole numbers are logged 64 bits wide, so that no sum or product of a reader's can overflow."""
    return pl.Series(values.astype(np.int64))


def optional(values: NDArray[Any]) -> pl.Series:
    """Whole numbers in which a negative one stands for null."""
    column = numbers(values)
    return column.set(column < 0, None)


def named(ids: Sequence[str], indices: NDArray[Any]) -> pl.Series:
    return pl.Series(ids, dtype=pl.String).gather(indices.astype(np.uint32))


def named_lists(ids: Sequence[str], indices: NDArray[Any]) -> pl.Series:
    """A list of ids for each row of a matrix of indices."""
    if indices.size == 0:
        return pl.Series([[]] * len(indices), dtype=pl.List(pl.String))
    return named(ids, indices.ravel()).reshape(indices.shape).arr.to_list()


def ragged_lists(ids: Sequence[str], indices: NDArray[Any], lengths: NDArray[Any]) -> pl.Series:
    """Lists of ids of these lengths, cut from one run of indices."""
    if len(lengths) == 0:
        return pl.Series([], dtype=pl.List(pl.String))
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    whole = named(ids, indices).implode()
    cuts = pl.DataFrame({"start": starts, "length": numbers(lengths)})
    return cuts.select(pl.lit(whole).first().list.slice("start", "length")).to_series()
