"""The workers of a trial: on a thread, or with a process for strategies that are written in Python."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.contract.columns import named, numbers, rows_of
from sim.core.contract.engine import Engine, StopFlag
from sim.core.datatypes.records import fill
from sim.core.errors import PlayError
from sim.run.execution.deputy import Deputy
from sim.run.loops.forks import ForkContext, fork_games
from sim.run.storage.chunks import Frames
from sim.studies.cards.arms import Arm
from strategies.contract import Strategy
from strategies.plugins.faults import PluginError
from strategies.plugins.spec import PluginSpec

if TYPE_CHECKING:
    from sim.studies.cards.trial import ArmGroup, Trial


class ForkWorker:
    """One thread's share of a trial."""

    def __init__(self, trial: "Trial", signal: StopFlag, bench: ForkContext | None = None) -> None:
        plan, kind = trial.plan, trial.kind
        self.trial, self.signal, self._fork_games = trial, signal, native(fork_games)
        self._remarks = kind.measures(plan.components)
        self._players = [self._players_at(tray) for tray in trial.arm_groups]
        self.bench = bench = bench or ForkContext()
        bench.rules, bench.source, bench.position = trial.forks.rules(), plan.game.state_type(), plan.game.state_type()
        rounds = kind.rounds(plan.tables)
        bench.seed, bench.kind, bench.chances = plan.config.settings.seed, kind.code, kind.forks_per_round(plan.tables)
        bench.first_round, bench.rounds, bench.remark_count = rounds.start, len(rounds), len(self._remarks)
        bench.remembers = isinstance(trial.spec, PluginSpec)
        fill(bench.remarks, (remark.code for remark in self._remarks))

    @property
    def games_played(self) -> int:
        return self.bench.games_played // len(self._players)

    def play(self, games: range) -> Frames | None:
        """The rows of `forks`, or None if play was stopped first. There may be at most GAME_ROOM games."""
        deals = range(self.trial.first_deal + games.start, self.trial.first_deal + games.stop)
        weights = self.trial.design.weights(self.bench.seed, deals)
        outcomes = np.hstack(list(self._play_trays(deals, self.trial.design.wanted(weights))))
        return None if self.signal.stop else {"forks": self._rows(deals, weights, outcomes)}

    def finished_deals(self) -> tuple[range, Frames]:
        """A chunk is a second or two of work, and is saved whole or not at all."""
        return range(0), {}

    def close(self) -> None:
        """It holds nothing but memory."""

    def _players_at(self, tray: "ArmGroup") -> tuple[Engine, Strategy, Strategy]:
        plan, holder = self.trial.plan, self.trial.holder
        strategy = self.trial.spec.make(plan.heuristics, tray.tables)
        engine = plan.game.engine(tray.tables, self.signal)
        return engine, strategy, holder.make(plan.heuristics, tray.tables) if holder else strategy

    def _play_trays(self, deals: range, wanted: NDArray[np.bool_]) -> Iterator[NDArray[Any]]:
        bench: Any = self.bench
        for tray, players in zip(self.trial.arm_groups, self._players, strict=True):
            (bench.engine, bench.strategy, bench.holder), bench.arm_count = players, len(tray.cards)
            fill(bench.arms, tray.cards)
            outcomes = np.frombuffer(bench.outcomes, np.dtype(bench.outcomes._type_), len(deals) * len(tray.cards))
            outcomes["wanted"], outcomes["played"] = wanted[:, tray.arms].ravel(), False
            before = bench.games_played
            try:
                self._fork_games(bench, deals.start, len(deals))
            except PluginError as error:
                raise _failure(deals.start + bench.games_played - before, error) from None
            yield outcomes.reshape(len(deals), -1).copy()

    def _rows(self, deals: range, weights: NDArray[np.float64], outcomes: NDArray[Any]) -> pl.DataFrame:
        game, arm = np.nonzero(outcomes["played"])
        rows, forks = outcomes[game, arm], rows_of(self.bench.forks, len(deals))[game]
        arms: Sequence[Arm] = self.trial.design.arms
        rivals = max(1, len(self.trial.plan.line_up) - 1)
        return pl.DataFrame(
            {
                "kind": named([self.trial.kind.name], np.zeros_like(game)),
                "deal": numbers(game) + deals.start,
                "seat": numbers(forks["seat"]),
                "round": numbers(forks["round"]),
                "deck": pl.Series([each.deck for each in arms], dtype=pl.String).gather(arm),
                "arm": named([each.name for each in arms], arm),
                "weight": weights[game, arm],
                "score": numbers(rows["score"]),
                "lead": rows["score"] - rows["rivals"] / rivals,
                "win": np.ascontiguousarray(rows["win"]),
                **{remark.column: numbers(rows["remarks"][:, place]) for place, remark in enumerate(self._remarks)},
            }
        )


class ProcessForkWorker(ForkWorker):
    """Has a process play its share, on a bench that both can read."""

    def __init__(self, trial: "Trial", signal: StopFlag) -> None:
        """Compiles all that the process will need, so that it has only to load it."""
        super().__init__(trial, signal)
        self._deputy: Deputy[Frames | None] = Deputy(
            trial.plan.heuristics, partial(_start, trial), [ForkContext], signal
        )

    def play(self, games: range) -> Frames | None:
        if self.signal.stop:
            return None
        (self.bench,) = self._deputy.records
        before = self.bench.games_played
        try:
            return self._deputy.play(games.start, len(games))
        except ChildProcessError as error:
            game = self.trial.first_deal + games[(self.bench.games_played - before) % len(games)]
            raise _failure(game, self._blame(str(error))) from None

    def close(self) -> None:
        self._deputy.dismiss()

    def _blame(self, how: str) -> PluginError:
        """The bench does not tell whose turn it was, so with two plug-ins both are named."""
        first, last = (self.trial.plugins[end].crash_error(how) for end in (0, -1))
        return first if first.place == last.place else PluginError(first.place, f"{first.problem} Or see {last.place}.")


def _start(trial: "Trial", signal: StopFlag, bench: ForkContext) -> Callable[[int, int], Frames | None]:
    worker = ForkWorker(trial, signal, bench)
    return lambda first, count: worker.play(range(first, first + count))


def _failure(game: int, error: PluginError) -> PlayError:
    seat = "" if error.seat is None else f"seat {error.seat}, "
    return PlayError(f"{error.place}: in game {game}, or a fork of it, {seat}{error.problem}")
