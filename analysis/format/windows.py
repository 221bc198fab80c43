"""Reading several series of games side by side, a window of deals at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

import analysis.format.logs
from analysis.format.logs import Logs

L = TypeVar("L", bound=Logs)


class ByDeal(Generic[L]):
    """Finds a series' chunks by the numbers of their deals, since two series cut their chunks at different places."""

    def __init__(self, logs: L, rotations: int = 1) -> None:
        self._logs, self._names = logs, list(logs.chunks)
        self._starts = [games.start // rotations for games in logs.chunks.values()]
        self._stops = [games.stop // rotations for games in logs.chunks.values()]
        self.stop = max(self._stops, default=0)

    def around(self, deals: range) -> L:
        """Return the logs, cut down to the chunks that hold any of these deals."""
        return self._logs.only([self._names[index] for index in self._overlap(deals)])

    def has(self, deals: range) -> NDArray[np.bool_]:
        """Return whether each of these deals was played. Stopped play can leave gaps."""
        found = np.zeros(len(deals), np.bool_)
        for index in self._overlap(deals):
            found[max(0, self._starts[index] - deals.start) : self._stops[index] - deals.start] = True
        return found

    def _overlap(self, deals: range) -> range:
        return range(bisect_right(self._stops, deals.start), bisect_left(self._starts, deals.stop))


def windows(deals: int) -> Iterator[range]:
    """Yield consecutive ranges of these deals, each small enough to read at once."""
    size = analysis.format.logs.BATCH_GAMES
    for start in range(0, deals, size):
        yield range(start, min(deals, start + size))
