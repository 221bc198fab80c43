"""Sums over deals for figures that have a value in every game, and so come as a matrix with a row for each game."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.stats.deal_sums import SUMS
from analysis.stats.intervals import Floats

Ratio = tuple[NDArray[Any], NDArray[Any] | float]
"""What each game adds to y and to n, for each group. The figure is the sum of y over the sum of n."""


class GameTotals:
    """Running sums of several measures over deals. `groups` has a row for each column of the matrices."""

    def __init__(self, groups: pl.DataFrame) -> None:
        self._groups = groups
        self._sums: dict[str, Floats] = {}

    def add(self, deals: NDArray[Any], measures: Mapping[str, Ratio]) -> None:
        """Add a batch of games, given the deal of each, in order. No deal may have games in two batches."""
        starts = np.flatnonzero(np.diff(deals, prepend=-1))
        for name, (values, counts) in measures.items():
            y, n = (np.broadcast_to(each, values.shape).reshape(len(deals), -1) for each in (values, counts))
            if len(starts) < len(deals):
                y, n = (np.add.reduceat(each, starts, dtype=np.float64) for each in (y, n))
            terms = (n > 0, n, y, n * n, n * y, y * y)
            sums = np.column_stack([term.sum(axis=0, dtype=np.float64) for term in terms])
            self._sums[name] = self._sums.get(name, 0) + sums

    def table(self) -> pl.DataFrame:
        """Return a row with the fields of `DealSums` for each group and `measure` that has a value."""
        return pl.concat(
            self._groups.with_columns(measure=pl.lit(name), **dict(zip(SUMS, sums.T, strict=True)))
            for name, sums in self._sums.items()
        ).filter(pl.col("n") > 0)


def matrix_of(lists: pl.Series) -> NDArray[Any]:
    """Return a log's column of lists of one length as a matrix, with a row for each list."""
    return lists.explode().to_numpy().reshape(len(lists), -1)
