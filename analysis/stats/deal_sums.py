"""Sums over deals by group, gathered one batch of whole deals at a time, in constant memory.

NumPy does the adding. A card is seldom twice in a deal, so its groups and deals make nearly as many cells as there are
rows, and polars' grouping then takes several times as long, and memory for each of its threads.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.stats.intervals import DealSums, Floats, Indices

SUMS = [field.name for field in fields(DealSums)]


def sum_by_deal(batches: Iterable[pl.DataFrame], by: Sequence[str], measures: Mapping[str, pl.Expr]) -> pl.DataFrame:
    """Return the sums of each measure over deals, for each group. Each batch must hold whole deals."""
    totals = DealTotals(by, measures)
    for rows in batches:
        totals.add(rows)
    return totals.table()


class DealTotals:
    """Running sums of several measures over deals, for each group of rows."""

    def __init__(self, by: Sequence[str], measures: Mapping[str, pl.Expr], count: pl.Expr | None = None) -> None:
        """Each row adds a measure's value to its deal's y, and `count` to its n: by default 1, or 0 for a null."""
        self._by, self._names = list(by), list(measures)
        self._values = [value.cast(pl.Float64).alias(name) for name, value in measures.items()]
        self._count = count
        self._schema: dict[str, Any] = {}
        self._group_index: dict[tuple[object, ...], int] = {}
        self._sums = np.zeros((0, len(measures), len(SUMS)))

    def add(self, rows: pl.DataFrame) -> None:
        """Add a batch of rows. No deal may have rows in two batches."""
        keys = rows.select(self._by)
        self._schema = dict(keys.schema)
        if rows.is_empty():
            return
        cells = _Cells(keys, rows["deal"])
        places = [self._group_index.setdefault(key, len(self._group_index)) for key in keys[cells.first_rows].rows()]
        self._sums = np.pad(self._sums, ((0, len(self._group_index) - len(self._sums)), (0, 0), (0, 0)))
        counts = None if self._count is None else rows.select(self._count).to_series().to_numpy()
        for column, values in enumerate(rows.select(self._values)):
            n = values.is_not_null().to_numpy() if counts is None else counts
            self._sums[places, column] += cells.sums(n, values.fill_null(0).to_numpy())

    def table(self) -> pl.DataFrame:
        """Return a row with the fields of `DealSums` for each group and `measure` that has a value."""
        labels = [(*key, name) for key in self._group_index for name in self._names]
        table = pl.DataFrame(labels, {**self._schema, "measure": pl.String}, orient="row")
        sums = pl.DataFrame(dict(zip(SUMS, self._sums.reshape(-1, len(SUMS)).T, strict=True)))
        return table.hstack(sums).filter(pl.col("n") > 0).sort(*self._by, "measure")


class _Cells:
    """A cell is one group's rows of one deal. The cells are numbered group by group."""

    def __init__(self, keys: pl.DataFrame, deals: pl.Series) -> None:
        codes = [_codes(column) for column in (deals, *keys)]
        order = np.lexsort(codes)
        new_deal, *new_keys = (_run_starts(own[order]) for own in codes)
        new_group = np.logical_or.reduce(new_keys)
        new_cell = new_deal | new_group
        self._of_row = np.empty(len(order), np.int64)
        self._of_row[order] = new_cell.cumsum() - 1
        self._starts = np.flatnonzero(new_group[new_cell])
        self.first_rows: Indices = order[new_group]
        """The index of one row of each group."""

    def sums(self, counts: NDArray[Any], values: Floats) -> Floats:
        """Return a row for each group, with its columns in the order of SUMS."""
        n, y = np.bincount(self._of_row, counts), np.bincount(self._of_row, values)
        terms = (n > 0, n, y, n * n, n * y, y * y)
        return np.column_stack([np.add.reduceat(term, self._starts, dtype=np.float64) for term in terms])


def _codes(column: pl.Series) -> NDArray[Any]:
    """Return an integer code for each value, in the narrowest type, since NumPy sorts narrow types faster."""
    if column.dtype == pl.String:
        column = column.cast(pl.Categorical(pl.Categories.random()))
    numbers = column.to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    codes = numbers - numbers.min()
    narrow: NDArray[Any] = codes.astype(np.min_scalar_type(codes.max()))
    return narrow


def _run_starts(codes: NDArray[Any]) -> NDArray[np.bool_]:
    return np.concatenate([[True], codes[1:] != codes[:-1]])
