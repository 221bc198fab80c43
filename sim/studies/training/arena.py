"""An arena plays matches between strategies that exist only in memory, with no logs, and measures training's gain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import joblib
import numpy as np
from numpy.typing import NDArray

from analysis.stats.intervals import DealSums, mean_interval
from sim.core.compiler import native
from sim.core.contract.columns import rows_of
from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import fill
from sim.core.errors import InputError
from sim.run.execution.game_worker import new_context
from sim.run.execution.pool import worker_count
from sim.run.execution.threads import map_on_threads
from sim.run.loops.games import GAME_CAPACITY, PlayContext
from sim.run.loops.results import play_for_results
from sim.run.plan import Plan
from strategies.contract import Strategy
from strategies.heuristic import make_heuristic
from strategies.learning.expert import as_heuristic, new_expert, portable
from strategies.learning.network import Network
from strategies.noisy import make_player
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

    def player(self, weights: Values | Network) -> Callable[[], Strategy]:
        """Return the means to make one thread's heuristic with these weights, or its expert with this network."""
        heuristics, tables = self.plan.heuristics, self.plan.tables
        if not isinstance(weights, Network):
            return partial(make_heuristic, heuristics, heuristics.lookups(tables, weights))
        lookups = portable(heuristics.lookups(tables))
        return lambda: make_player(heuristics, as_heuristic(new_expert(heuristics, tables, lookups, weights)))

    def match(self, line_up: Sequence[Values | Network], deals: range) -> Results:
        """Play one match between players with these weights, on every thread."""
        players = list(map(self.player, line_up))
        parts = ((players, deals[first : first + DEALS_AT_A_TIME]) for first in range(0, len(deals), DEALS_AT_A_TIME))
        return np.concatenate(self.play(lambda seats: [make() for make in seats], parts))


def check_plans(plans: Sequence[Plan]) -> None:
    """Raise InputError unless one player can be trained on all these plans."""
    for plan in plans:
        if plan.game is not plans[0].game:
            plan.config.refuse("game", f"the first config is of {plans[0].game.title}. Train one game at a time.")
        if (len(plan.line_up) == 1) != (len(plans[0].line_up) == 1):
            plan.config.refuse("players", "solo play has weights of its own. Train it by itself.")
    if len({plan.config.name for plan in plans}) < len(plans):
        raise InputError("Two of the configs have the same file name, so their results would be confused. Rename one.")


def measure_gain(arena: Arena, old: Values | Network, new: Values | Network, deals: range) -> Iterator[dict[str, Any]]:
    """Yield the rows of gain.csv. One seat changes its weights, in each place in turn, and then all seats do.

    The deals must be ones that training never saw.
    """
    rivals = [old] * (arena.seats - 1)
    before, after = arena.match([old, *rivals], deals), arena.match([new, *rivals], deals)
    for measure in ("win", "score"):
        yield measure_change(arena, measure, before[measure][:, 0], after[measure][:, 0])
    if rivals:
        together = arena.match([new] * arena.seats, deals)
        yield measure_change(arena, "table_score", before["score"].mean(axis=1), together["score"].mean(axis=1))


def measure_change(arena: Arena, measure: str, before: NDArray[Any], after: NDArray[Any]) -> dict[str, Any]:
    """Return one row of gain.csv. Its interval is that of the change within each deal."""
    change, low, high = interval_over_deals(after - before, arena.seats)
    about = {"config": arena.plan.config.name, "players": arena.seats, "measure": measure, "games": len(before)}
    figures = {"before": float(before.mean()), "after": float(after.mean())}
    return about | figures | {"change": change, "low": low, "high": high}


def interval_over_deals(values: NDArray[Any], games_per_deal: int) -> tuple[float, float, float]:
    """Return the mean of a value for each game, and the ends of its 95% interval."""
    means = values.reshape(-1, games_per_deal).mean(axis=1)
    deals, total = len(means), means.sum()
    sums = DealSums(*np.array([deals, deals, total, deals, total, np.square(means).sum()])[:, None])
    (low,), (high,) = mean_interval(sums)
    return float(means.mean()), float(low), float(high)
