"""Matches between strategies that exist only in memory, on joblib's threads."""

from collections.abc import Callable, Iterable, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from sim.core.columns import rows_of
from sim.core.compiler import native
from sim.core.engine import Signal
from sim.core.records import fill
from sim.run.loop import GAME_ROOM, Ledger, Table
from sim.run.plan import Plan
from sim.studies.loops import play_for_results
from strategies.contract import Strategy

T = TypeVar("T")
Results = NDArray[Any]
"""A `SeatRow` for each game and each entry of the line-up."""


def new_table(plan: Plan) -> Table:
    table = Table()
    table.engine = plan.game.engine(plan.parts, Signal())
    table.position, table.ledger = plan.game.state_type(), Ledger()
    table.seed, table.rotations = plan.config.settings.seed, len(plan.line_up)
    return table


class Arena:
    def __init__(self, plan: Plan, jobs: int | None) -> None:
        """Compiles the game, before any thread starts."""
        self.plan, self.seats, self.jobs = plan, len(plan.line_up), jobs or joblib.cpu_count()
        self._play = native(play_for_results)
        self._idle: SimpleQueue[Table] = SimpleQueue()
        for _ in range(self.jobs):
            self._idle.put(new_table(plan))

    def play(self, line_up: Sequence[Strategy], deals: range) -> Results:
        """Each deal in every rotation."""
        table = self._idle.get()
        fill(table.line_up, line_up)
        pieces, end = [], deals.stop * self.seats
        for first in range(deals.start * self.seats, end, GAME_ROOM):
            count = min(GAME_ROOM, end - first)
            self._play(table, first, count)
            pieces.append(rows_of(table.ledger.seats, count * self.seats).reshape(count, self.seats))
        self._idle.put(table)
        rows = np.concatenate(pieces)
        return np.take_along_axis(rows, rows["entry"].argsort(axis=1), axis=1)

    def each(self, work: Callable[[T], Any], items: Iterable[T]) -> list[Any]:
        return list(joblib.Parallel(self.jobs, backend="threading")(map(joblib.delayed(work), items)))


def leads(results: Results) -> NDArray[np.float64]:
    """Each score less the mean of its rivals'. In solo, the score."""
    scores, rivals = results["score"].astype(np.float64), max(1, results.shape[1] - 1)
    return np.asarray(scores - (scores.sum(axis=1, keepdims=True) - scores) / rivals)
