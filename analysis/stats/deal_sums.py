"""Sums over deals by group, gathered one batch of whole deals at a time, in constant memory.

NumPy does the adding. A card is seldom twice in a deal, so its groups and deals make nearly as many cells as there are
rows, and polars' grouping then takes several times as long, and memory for each of its threads.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.stats.intervals import DealSums, Floats, Indices

SUMS = [field.name for field in fields(DealSums)]
ONE, ZERO = (pl.Series([number], dtype=pl.UInt8) for number in (1, 0))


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
        self._values = [value.alias(name) for name, value in measures.items()]
        self._count = count
        self._schema: dict[str, Any] = {}
        self._group_index: dict[tuple[object, ...], int] = {}
        self._sums = np.zeros((0, len(measures), len(SUMS)))
        self._adding = threading.Lock()

    def add(self, rows: pl.DataFrame) -> None:
        """Add a batch of rows. No deal may have rows in two batches. Any thread may call this."""
        keys = rows.select(self._by)
        self._schema = dict(keys.schema)
        if rows.is_empty():
            return
        cells = _Cells(keys, rows["deal"].to_numpy())
        counts = None if self._count is None else cells.totals(_numbers(rows.select(self._count).to_series()))
        sums = np.stack([cells.sums(values, counts) for values in rows.select(self._values)], axis=1)
        groups = keys[cells.first_rows].rows()
        with self._adding:
            places = [self._group_index.setdefault(key, len(self._group_index)) for key in groups]
            self._sums = np.pad(self._sums, ((0, len(self._group_index) - len(self._sums)), (0, 0), (0, 0)))
            self._sums[places] += sums

    def table(self) -> pl.DataFrame:
        """Return a row with the fields of `DealSums` for each group and `measure` that has a value."""
        labels = [(*key, name) for key in self._group_index for name in self._names]
        table = pl.DataFrame(labels, {**self._schema, "measure": pl.String}, orient="row")
        sums = pl.DataFrame(dict(zip(SUMS, self._sums.reshape(-1, len(SUMS)).T, strict=True)))
        return table.hstack(sums).filter(pl.col("n") > 0).sort(*self._by, "measure")


class _Cells:
    """A cell is one group's rows of one deal. The cells are numbered group by group."""

    def __init__(self, keys: pl.DataFrame, deals: NDArray[Any]) -> None:
        codes = [_codes(column) for column in keys]
        is_in_order = (deals[1:] >= deals[:-1]).all()
        order = np.lexsort(codes if is_in_order else [_narrowed(deals), *codes])
        new_group = np.logical_or.reduce([_run_starts(own.take(order)) for own in codes])
        new_cell = new_group | _run_starts(_narrowed(deals).take(order))
        later = np.flatnonzero(~new_cell)
        self._first_of_cell, self._later_rows = order.compress(new_cell), order.take(later)
        self._cell_of_later = later - np.arange(1, len(later) + 1)
        starts = np.flatnonzero(new_group)
        self._starts = starts - np.searchsorted(later, starts)
        self.first_rows: Indices = order[starts]
        """The index of one row of each group."""

    def totals(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return the sum of each cell's values. Most cells have a single row."""
        totals = values.take(self._first_of_cell).astype(np.float64, copy=False)
        np.add.at(totals, self._cell_of_later, values.take(self._later_rows).astype(np.float64, copy=False))
        return totals

    def sums(self, values: pl.Series, counts: Floats | None) -> Floats:
        """Return a row for each group, with its columns in the order of SUMS. `counts` holds each cell's n."""
        n = self.totals(_numbers(values.is_not_null())) if counts is None else counts
        y, product = self.totals(_numbers(values)), np.empty_like(n)
        sums = [np.add.reduceat(term, self._starts) for term in (np.not_equal(n, 0, out=product), n, y)]
        sums += [np.add.reduceat(np.multiply(*pair, out=product), self._starts) for pair in ((n, n), (n, y), (y, y))]
        return np.column_stack(sums)


def _numbers(values: pl.Series) -> NDArray[Any]:
    """Return the values with 0 for each null."""
    if values.dtype == pl.Boolean:  # polars chooses between two numbers faster than it converts flags
        return ONE.new_from_index(0, len(values)).zip_with(values, ZERO).to_numpy()
    return (values.fill_null(0) if values.has_nulls() else values).to_numpy()


def _codes(column: pl.Series) -> NDArray[Any]:
    """Return an integer code for each value."""
    if column.dtype == pl.String:
        column = column.cast(pl.Categorical(pl.Categories.random()))
    if column.has_nulls() or not column.dtype.is_integer():
        column = column.to_physical().cast(pl.Int64).fill_null(-1)
    return _narrowed(column.to_numpy())


def _narrowed(numbers: NDArray[Any]) -> NDArray[Any]:
    """Return the numbers less the lowest, in the narrowest type, since NumPy sorts narrow types faster."""
    low = numbers.min()
    narrow: NDArray[Any] = (numbers - low).astype(np.min_scalar_type(int(numbers.max()) - int(low)))
    return narrow


def _run_starts(codes: NDArray[Any]) -> NDArray[np.bool_]:
    return np.concatenate([[True], codes[1:] != codes[:-1]])
