"""How often each whole number came up in each group, gathered one batch at a time."""

import threading
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray


class ValueCounts:
    """Running counts of values, each with its first game. `groups` has a row for each group. Any thread may add."""

    def __init__(self, groups: pl.DataFrame) -> None:
        self._groups, self._adding = groups, threading.Lock()
        self._found: dict[int, tuple[int, int]] = {}

    def add(self, groups: NDArray[Any], values: NDArray[Any], games: NDArray[Any]) -> None:
        """Count these values, given the index of each one's group and its game. The three are broadcast together."""
        keys = values.astype(np.int64) * len(self._groups) + groups
        if not keys.size:
            return
        own_games, keys = np.broadcast_to(games, keys.shape).ravel(), keys.ravel()
        low, span = keys.min(), np.ptp(keys) + 1
        distinct, places = (low + np.arange(span), keys - low) if span <= len(keys) else np.unique_inverse(keys)
        counts, firsts = np.bincount(places), np.full(len(distinct), games.max())
        np.minimum.at(firsts, places, own_games)
        with self._adding:
            for key, count, first in np.column_stack([distinct, counts, firsts])[counts > 0].tolist():
                before, earliest = self._found.get(key, (0, first))
                self._found[key] = (before + count, min(earliest, first))

    def table(self) -> pl.DataFrame:
        """Return each group's columns with a `value`, its `count` and its first `game`, from the lowest value up."""
        rows = [(*divmod(key, len(self._groups)), *found) for key, found in sorted(self._found.items())]
        table = pl.DataFrame(rows, dict.fromkeys(["value", "group", "count", "game"], pl.Int64), orient="row")
        return self._groups[table["group"]].hstack(table.drop("group"))
