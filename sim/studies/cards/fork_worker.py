"""The worker and the pool that play a trial."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.contract.columns import named, numbers, rows_of
from sim.core.contract.engine import Engine, StopFlag
from sim.core.datatypes.records import fill
from sim.core.errors import PlayError
from sim.run.execution.batch import CHUNK_EFFORT
from sim.run.execution.pool import WorkerFactory, WorkerPool
from sim.run.execution.worker import LoopWorker, RunLoop
from sim.run.loops.forks import GAME_CAPACITY, ForkContext, fork_games
from sim.run.storage.chunks import Frames
from sim.studies.cards.trial import ArmGroup, Trial
from strategies.contract import Strategy
from strategies.plugins.faults import PluginError
from strategies.plugins.spec import PluginSpec


class TrialPool(WorkerPool):
    """The worker pool that forks these games of a trial."""

    def __init__(self, trial: Trial, games: range, jobs: int | None) -> None:
        factory = WorkerFactory(trial.plan.heuristics, partial(ForkWorker, trial), trial.runs_python)
        super().__init__(factory, jobs, games, min(GAME_CAPACITY, 2 * CHUNK_EFFORT // trial.effort))


class ForkWorker(LoopWorker):
    """Forks up to GAME_CAPACITY games of a trial at a time, and returns the rows of the `forks` table.

    A chunk is a second or two of work, so it is saved whole or not at all.
    """

    shared_types = (ForkContext,)

    def __init__(self, trial: Trial, stop_flag: StopFlag) -> None:
        """Compile the game and its strategies, or load them from the cache."""
        self._trial, self._stop_flag, self._fork_games = trial, stop_flag, native(fork_games)
        self._measures = trial.kind.measures(trial.plan.components)
        self._players = [self._players_for(group) for group in trial.arm_groups]
        self.use_records(ForkContext())

    @property
    def games_played(self) -> int:
        return self._context.games_played // len(self._players)

    def use_records(self, *records: Any) -> None:
        """A subprocess does this after its parent, so the links in a shared context are those of the subprocess."""
        trial, plan, kind, context = self._trial, self._trial.plan, self._trial.kind, records[0]
        context.rules = trial.forks.rules()
        context.source, context.position = plan.game.state_type(), plan.game.state_type()
        rounds = kind.rounds(plan.tables)
        context.seed, context.kind, context.forks_per_round = (
            plan.config.settings.seed,
            kind.code,
            kind.forks_per_round(plan.tables),
        )
        context.first_round, context.rounds, context.measure_count = rounds.start, len(rounds), len(self._measures)
        context.is_stateful = isinstance(trial.spec, PluginSpec)
        context.is_paired = trial.pairing is not None
        context.second_waits = trial.pairing is not None and trial.pairing.second_waits
        fill(context.measures, (measure.code for measure in self._measures))
        self._context: ForkContext = context

    def play(self, games: range, run_loop: RunLoop | None = None) -> Frames | None:
        self._context.game = 0
        return (run_loop or self.run_loop)(games.start, len(games))

    def run_loop(self, first: int, count: int) -> Frames | None:
        deals = range(self._trial.first_deal + first, self._trial.first_deal + first + count)
        weights = self._trial.design.weights(self._context.seed, deals)
        try:
            outcomes = np.hstack(list(self._play_groups(deals, self._trial.design.wanted(weights))))
        except PluginError as error:
            raise self._failure(first, error) from None
        return None if self._stop_flag.stop else {"forks": self._rows(deals, weights, outcomes)}

    def explain_death(self, first: int, how: str) -> PlayError:
        """The context does not tell whose turn it was, so with two plug-ins both are named."""
        if not self._trial.plugins:
            return PlayError(f"a process that was forking games {how}. If memory ran out, use fewer --jobs.")
        error, other = (self._trial.plugins[end].crash_error(how) for end in (0, -1))
        if error.place != other.place:
            error = PluginError(error.place, f"{error.problem} Or see {other.place}.")
        return self._failure(first, error)

    def _failure(self, first: int, error: PluginError) -> PlayError:
        game = self._trial.first_deal + first + self._context.game
        seat = "" if error.seat is None else f"seat {error.seat}, "
        return PlayError(f"{error.place}: in game {game}, or a fork of it, {seat}{error.problem}")

    def _players_for(self, group: ArmGroup) -> tuple[Engine, Strategy, Strategy]:
        plan, holder = self._trial.plan, self._trial.holder
        strategy = self._trial.spec.make(plan.heuristics, group.tables)
        engine = plan.game.engine(group.tables, self._stop_flag)
        return engine, strategy, holder.make(plan.heuristics, group.tables) if holder else strategy

    def _play_groups(self, deals: range, wanted: NDArray[np.bool_]) -> Iterator[NDArray[Any]]:
        context: Any = self._context
        for group, players in zip(self._trial.arm_groups, self._players, strict=True):
            cards = self._trial.cards_of(group, deals)
            (context.engine, context.strategy, context.holder), context.arm_count = players, cards.shape[1]
            outcomes = np.frombuffer(context.outcomes, np.dtype(context.outcomes._type_), len(deals) * cards.shape[1])
            outcomes["cards"] = cards.reshape(len(outcomes), -1)
            outcomes["wanted"], outcomes["played"] = wanted[:, group.arms].ravel(), False
            self._fork_games(context, deals.start, len(deals))
            yield outcomes.reshape(len(deals), -1).copy()

    def _rows(self, deals: range, weights: NDArray[np.float64], outcomes: NDArray[Any]) -> pl.DataFrame:
        game, arm = np.nonzero(outcomes["played"])
        rows, forks = outcomes[game, arm], rows_of(self._context.forks, len(deals))[game]
        arms = self._trial.design.arms
        rivals = max(1, len(self._trial.plan.line_up) - 1)
        return pl.DataFrame(
            {
                "kind": named([self._trial.kind.name], np.zeros_like(game)),
                "deal": numbers(game + deals.start),
                "seat": numbers(forks["seat"]),
                "round": numbers(forks["round"]),
                "deck": pl.Series([each.deck for each in arms], dtype=pl.String).gather(arm),
                "arm": named([each.name for each in arms], arm),
                "weight": weights[game, arm],
                "score": numbers(rows["score"]),
                "lead": rows["score"] - rows["rivals"] / rivals,
                "win": np.ascontiguousarray(rows["win"]),
                **{measure.column: numbers(rows["measures"][:, place]) for place, measure in enumerate(self._measures)},
            }
        )
