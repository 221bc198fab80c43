"""Sums over deals for figures that have a value in every game, and so come as a matrix with a column for each game."""

import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.stats.deal_sums import SUMS
from analysis.stats.intervals import Floats, Indices

Ratio = tuple[NDArray[Any], NDArray[Any] | float]
"""What each game adds to y and to n, for each group. The figure is the sum of y over the sum of n."""


class GameTotals:
    """Running sums of several measures over deals. `groups` has a row for each row of the matrices."""

    def __init__(self, groups: pl.DataFrame) -> None:
        self._groups, self._adding = groups, threading.Lock()
        self._sums: dict[str, Floats] = {}

    def add(self, deal_starts: Indices, measures: Mapping[str, Ratio]) -> None:
        """Add a batch of games, given the index of each deal's first. Any thread may call this.

        No deal may have games in two batches.
        """
        found = {name: self._sums_of(deal_starts, *ratio) for name, ratio in measures.items()}
        with self._adding:
            self._sums = {name: self._sums.get(name, 0) + sums for name, sums in found.items()}

    def _sums_of(self, deal_starts: Indices, values: NDArray[Any], counts: NDArray[Any] | float) -> Floats:
        """Return a row for each group, with its columns in the order of SUMS."""
        each_game = counts if isinstance(counts, np.ndarray) else np.full(values.shape[-1], counts)
        y, n = (by_deal(each, deal_starts).reshape(-1, len(deal_starts)) for each in (values, each_game))
        products = (np.einsum("...i,...i", *pair) for pair in ((n, n), (n, y), (y, y)))
        return np.column_stack(np.broadcast_arrays((n > 0).sum(1, np.int32), n.sum(1), y.sum(1), *products))

    def table(self) -> pl.DataFrame:
        """Return a row with the fields of `DealSums` for each group and `measure` that has a value."""
        return pl.concat(
            self._groups.with_columns(measure=pl.lit(name), **dict(zip(SUMS, sums.T, strict=True)))
            for name, sums in self._sums.items()
        ).filter(pl.col("n") > 0)


def by_deal(values: NDArray[Any], deal_starts: Indices) -> Floats:
    """Return the sum over each deal of values whose last axis is that of the games."""
    if len(deal_starts) == values.shape[-1]:
        return values.astype(np.float64, copy=False)
    return np.add.reduceat(values, deal_starts, axis=-1, dtype=np.float64)
