"""A trial: one design's arms are played from a position in each of a range of games."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.columns import named, numbers, rows_of
from sim.core.compiler import native
from sim.core.engine import Engine, Signal
from sim.core.errors import PlayError
from sim.core.forks import NO_CARD, CardKind, Forks
from sim.core.records import Record, fill
from sim.run.batch import CHUNK_EFFORT
from sim.run.crew import Crew
from sim.run.deputy import Deputy
from sim.run.plan import Plan
from sim.run.work import Work, WorkCrew
from sim.run.worker import Frames
from sim.studies.cards.arms import Arm, Design, Edition
from sim.studies.cards.loops import ARM_ROOM, GAME_ROOM, Bench, fork_games
from strategies.contract import Strategy
from strategies.plugins.faults import PluginError
from strategies.plugins.spec import PluginSpec
from strategies.spec import Spec


@dataclass(frozen=True)
class Tray:
    """The parts, with as many arms' cards as they have room for laid out as spares."""

    parts: Record
    arms: slice
    cards: list[int]


@dataclass(frozen=True)
class Trial:
    plan: Plan
    printed: Edition
    forks: Forks
    kind: CardKind
    design: Design
    spec: Spec
    holder: Spec | None = None
    """Another strategy for the forked seat, from the fork on."""
    first_deal: int = 0

    @property
    def effort(self) -> int:
        """Of one source game, roughly."""
        others = self.spec.effort * (len(self.plan.line_up) - 1)
        return others + self.spec.effort + (others + (self.holder or self.spec).effort) * self.design.arms_a_position

    @cached_property
    def trays(self) -> list[Tray]:
        in_play = len(self.kind.rows(self.plan.components))
        room = min(ARM_ROOM, len(self.kind.shelf(self.plan.parts)) - in_play)
        return [self._tray(slice(first, first + room), in_play) for first in range(0, len(self.design.arms), room)]

    @property
    def plugins(self) -> list[PluginSpec]:
        return [spec for spec in (self.spec, self.holder) if isinstance(spec, PluginSpec)]

    def crew(self, games: range, jobs: int | None) -> Crew:
        """Compiles what it needs. With a strategy written in Python, each thread has a process play for it."""
        work = Work(self.plan.knowledge, partial(ProcessForkWorker if self.plugins else ForkWorker, self))
        return WorkCrew(work, jobs, games, min(GAME_ROOM, 2 * CHUNK_EFFORT // self.effort))

    def __getstate__(self) -> dict[str, Any]:
        """A kind holds functions, so it travels as its name and its rounds, which a study may have narrowed."""
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        return state | {"kind": (self.kind.name, self.kind.rounds(self.plan.parts))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        name, rounds = state["kind"]
        kind = next(kind for kind in state["forks"].kinds if kind.name == name)
        vars(self).update(state, kind=replace(kind, rounds=lambda _parts: rounds))

    def _tray(self, which: slice, in_play: int) -> Tray:
        arms, components = self.design.arms[which], copy.copy(self.plan.components)
        spares = [arm for arm in arms if arm.spare]
        components.spares = [arm.spare for arm in spares if arm.spare]
        parts = self.plan.game.build_parts(components)
        number = {arm: in_play + place for place, arm in enumerate(spares)}
        for arm in spares:
            self.kind.shelf(parts)[number[arm]] = arm.record
        self.forks.announce(parts, len(spares), self.printed.parts)
        return Tray(parts, which, [number.get(arm, NO_CARD) for arm in arms])


class ForkWorker:
    """One thread's share of a trial."""

    def __init__(self, trial: Trial, signal: Signal, bench: Bench | None = None) -> None:
        plan, kind = trial.plan, trial.kind
        self.trial, self.signal, self._fork_games = trial, signal, native(fork_games)
        self._remarks = kind.remarks(plan.components)
        self._players = [self._players_at(tray) for tray in trial.trays]
        self.bench = bench = bench or Bench()
        bench.rules, bench.source, bench.position = trial.forks.rules(), plan.game.state_type(), plan.game.state_type()
        rounds = kind.rounds(plan.parts)
        bench.seed, bench.kind, bench.chances = plan.config.settings.seed, kind.code, kind.chances(plan.parts)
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

    def _players_at(self, tray: Tray) -> tuple[Engine, Strategy, Strategy]:
        plan, holder = self.trial.plan, self.trial.holder
        strategy = self.trial.spec.make(plan.knowledge, tray.parts)
        engine = plan.game.engine(tray.parts, self.signal)
        return engine, strategy, holder.make(plan.knowledge, tray.parts) if holder else strategy

    def _play_trays(self, deals: range, wanted: NDArray[np.bool_]) -> Iterator[NDArray[Any]]:
        bench: Any = self.bench
        for tray, players in zip(self.trial.trays, self._players, strict=True):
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

    def __init__(self, trial: Trial, signal: Signal) -> None:
        """Compiles all that the process will need, so that it has only to load it."""
        super().__init__(trial, signal)
        self._deputy: Deputy[Frames | None] = Deputy(trial.plan.knowledge, partial(_start, trial), [Bench], signal)

    def play(self, games: range) -> Frames | None:
        if self.signal.stop:
            return None
        (self.bench,) = self._deputy.records
        before = self.bench.games_played
        try:
            return self._deputy.play(games.start, len(games))
        except ChildProcessError as error:
            game = self.trial.first_deal + games[(self.bench.games_played - before) % len(games)]
            raise _failure(game, self.trial.plugins[-1].blamed_for(str(error))) from None

    def close(self) -> None:
        self._deputy.dismiss()


def _start(trial: Trial, signal: Signal, bench: Bench) -> Callable[[int, int], Frames | None]:
    worker = ForkWorker(trial, signal, bench)
    return lambda first, count: worker.play(range(first, first + count))


def _failure(game: int, error: PluginError) -> PlayError:
    seat = "" if error.seat is None else f"seat {error.seat}, "
    return PlayError(f"{error.place}: in game {game}, or a fork of it, {seat}{error.problem}")
