"""Matches between strategies that exist only in memory, on joblib's threads."""

from collections.abc import Callable, Iterable, Sequence
from queue import SimpleQueue
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.contract.columns import rows_of
from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import fill
from sim.run.loops.games import GAME_CAPACITY, CommonLog, PlayContext
from sim.run.loops.results import play_for_results
from sim.run.plan import Plan
from strategies.contract import Strategy
from strategies.heuristic import make_heuristic
from strategies.weights import Values

DEALS_AT_A_TIME = 100
T = TypeVar("T")
Results = NDArray[Any]
"""A `SeatRow` for each game and each entry of the line-up."""


def new_table(plan: Plan, signal: StopFlag) -> PlayContext:
    table = PlayContext()
    table.engine = plan.game.engine(plan.tables, signal)
    table.position, table.common_log = plan.game.state_type(), CommonLog()
    table.seed, table.rotations = plan.config.settings.seed, len(plan.line_up)
    return table


class Arena:
    def __init__(self, plan: Plan, jobs: int | None) -> None:
        """Compiles the game, before any thread starts."""
        self.plan, self.seats, self.jobs = plan, len(plan.line_up), min(jobs or joblib.cpu_count(), joblib.cpu_count())
        self._play, self._signal = native(play_for_results), StopFlag()
        self._idle: SimpleQueue[PlayContext] = SimpleQueue()
        for _ in range(self.jobs):
            self._idle.put(new_table(plan, self._signal))

    def play(self, line_up: Sequence[Strategy], deals: range) -> Results:
        """Each deal in every rotation."""
        table = self._idle.get()
        fill(table.line_up, line_up)
        pieces, end = [], deals.stop * self.seats
        for first in range(deals.start * self.seats, end, GAME_CAPACITY):
            count = min(GAME_CAPACITY, end - first)
            self._play(table, first, count)
            pieces.append(rows_of(table.common_log.seats, count * self.seats).reshape(count, self.seats))
        self._idle.put(table)
        rows = np.concatenate(pieces)
        return np.take_along_axis(rows, rows["entry"].argsort(axis=1), axis=1)

    def match(self, line_up: Sequence[Values], deals: range) -> Results:
        """Between heuristics with these weights, on every thread."""
        heuristics = self.plan.heuristics
        minds = [heuristics.lookups(self.plan.tables, weights) for weights in line_up]

        def play_some(first: int) -> Results:
            return self.play(
                [make_heuristic(heuristics, lookups) for lookups in minds], deals[first : first + DEALS_AT_A_TIME]
            )

        return np.concatenate(self.each(play_some, range(0, len(deals), DEALS_AT_A_TIME)))

    def each(self, work: Callable[[T], Any], items: Iterable[T]) -> list[Any]:
        try:
            return list(joblib.Parallel(self.jobs, backend="threading")(map(joblib.delayed(work), items)))
        except BaseException:
            self._signal.stop = True
            raise
