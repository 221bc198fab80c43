"""An arena plays matches between strategies that exist only in memory, with no logs, and measures training's gain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from analysis.stats.intervals import DealSums, mean_interval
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


def measure_gain(arena: Arena, old: Values, new: Values, deals: range) -> Iterator[dict[str, Any]]:
    """Yield the rows of gain.csv. One seat changes its weights, in each place in turn, and then all seats do.

    The deals must be ones that training never saw.
    """
    rivals = [old] * (arena.seats - 1)
    before, after = arena.match([old, *rivals], deals), arena.match([new, *rivals], deals)
    for measure in ("win", "score"):
        yield _change(arena, measure, before[measure][:, 0], after[measure][:, 0])
    if rivals:
        together = arena.match([new] * arena.seats, deals)
        yield _change(arena, "table_score", before["score"].mean(axis=1), together["score"].mean(axis=1))


def _change(arena: Arena, measure: str, before: NDArray[Any], after: NDArray[Any]) -> dict[str, Any]:
    """Return one row. Its interval is that of the change within each deal."""
    changes = (after - before).reshape(-1, arena.seats).mean(axis=1)
    deals, total = len(changes), changes.sum()
    sums = DealSums(*np.array([deals, deals, total, deals, total, np.square(changes).sum()])[:, None])
    (low,), (high,) = mean_interval(sums)
    figures = {"before": before.mean(), "after": after.mean(), "change": changes.mean(), "low": low, "high": high}
    about = {"config": arena.plan.config.name, "players": arena.seats, "measure": measure, "games": len(before)}
    return about | {name: float(value) for name, value in figures.items()}
