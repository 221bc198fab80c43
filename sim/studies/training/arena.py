"""An arena plays matches between strategies that exist only in memory, and writes no logs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.contract.columns import rows_of
from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import fill
from sim.run.execution.game_worker import new_context
from sim.run.execution.pool import worker_count
from sim.run.execution.threads import map_on_threads
from sim.run.loops.games import GAME_CAPACITY, PlayContext
from sim.run.loops.results import play_for_results
from sim.run.plan import Plan
from strategies.contract import Strategy
from strategies.heuristic import make_heuristic
from strategies.weights import Values

DEALS_AT_A_TIME = 100
T = TypeVar("T")
Results = NDArray[Any]
"""An array of `SeatRow`, with a row for each game and a column for each entry of the line-up."""


class Arena:
    """Plays matches of one config's game, and returns only their results."""

    def __init__(self, plan: Plan, jobs: int | None) -> None:
        """Compile the game, before any thread starts."""
        self.plan, self.seats = plan, len(plan.line_up)
        self._play_for_results, self._stop_flag = native(play_for_results), StopFlag()
        self._contexts = [new_context(plan, self._stop_flag) for _ in range(worker_count(jobs, joblib.cpu_count()))]

    def play(self, line_up_for: Callable[[T], Sequence[Strategy]], matches: Iterable[tuple[T, range]]) -> list[Results]:
        """Play matches in parallel, each deal in every rotation, and return the results of each.

        A match is an argument for `line_up_for` and a range of deals. The line-up is made on the thread that plays it.
        """

        def play_match(context: PlayContext, match: tuple[T, range]) -> Results:
            line_up, deals = line_up_for(match[0]), match[1]
            fill(context.line_up, line_up)
            context.rotations, pieces, end = self.seats, [], deals.stop * self.seats
            for first in range(deals.start * self.seats, end, GAME_CAPACITY):
                count = min(GAME_CAPACITY, end - first)
                self._play_for_results(context, first, count)
                pieces.append(rows_of(context.common_log.seats, count * self.seats).reshape(count, self.seats))
            rows = np.concatenate(pieces)
            return np.take_along_axis(rows, rows["entry"].argsort(axis=1), axis=1)

        return map_on_threads(play_match, self._contexts, matches, self._stop_flag)

    def match(self, line_up: Sequence[Values], deals: range) -> Results:
        """Play one match between heuristics with these weights, on every thread."""
        heuristics = self.plan.heuristics
        lookups = [heuristics.lookups(self.plan.tables, weights) for weights in line_up]
        parts = ((lookups, deals[first : first + DEALS_AT_A_TIME]) for first in range(0, len(deals), DEALS_AT_A_TIME))
        return np.concatenate(self.play(lambda seats: [make_heuristic(heuristics, each) for each in seats], parts))
