"""Playing a search for head starts into studies/head_starts/."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil

import numpy as np
import polars as pl

from analysis.format.layout import GAMES_TABLE, HEAD_STARTS
from analysis.format.suggest import (
    BEFORE,
    CHECK,
    CLOSE,
    CONFIRM,
    REFINED,
    UNITS,
    HeadStartsLogs,
    HeadStartsManifest,
    SeatTrialEntry,
    head_start_key,
    seat_trial_prefix,
)
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.stats.intervals import critical_z
from analysis.stats.verdicts import UNFAIR
from analysis.suggest.seats import seat_wins
from sim.core.components import Change
from sim.core.errors import InputError
from sim.run.config.settings import MAX_SEED
from sim.run.execution.batch import Batch, compile_batch
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder, SeriesWriter, deal_step
from sim.run.storage.manifest import StudyDescription
from sim.studies.cards.plan import named_strategy
from sim.studies.default_expert import default_expert
from sim.studies.matches import with_line_up, with_settings
from sim.studies.suggest.head_starts import SAFE_GAP, Amounts, Outcome, preference, proposals

SEED_STEPS = {CHECK: 1, UNITS: 1, CLOSE: 2, REFINED: 3, BEFORE: 4, CONFIRM: 4}
"""A stage's seed is the config's, plus this many times SEED_STRIDE. So none of its deals is one of the config's."""
SEED_STRIDE = 10**12
ERRORS = {CHECK: 0.1, UNITS: 0.2, CLOSE: 0.125, REFINED: 0.125}
"""Each stage plays enough games to give a seat's win rate this standard error, in tolerances."""
SPARE_ERRORS = 2
"""The confirming interval should fit the tolerance even if a seat's result falls so many standard errors worse."""
LEAST_ROOM = 0.2
"""The confirmation is never sized for less room than this, in tolerances, between a seat and the tolerance."""
UNITS_TRIED = 2
SIMPLEST_TRIED = 3
"""A closer look is given to so many of the preferred head starts, and to the one that is predicted to be fairest."""


def has_seats_to_repair(plan: Plan) -> bool:
    """Return whether the plan has several seats, in a game that can give them head starts."""
    return len(plan.line_up) > 1 and bool(plan.game.head_starts)


@dataclass
class SeatTrial:
    """The games of one set of head starts."""

    number: int
    plan: Plan
    entry: SeatTrialEntry


class SeatSearch:
    """Searches for the smallest head starts that bring every seat within the tolerance, if the seats are unfair."""

    def __init__(self, plan: Plan, games: int | None, jobs: int | None = None) -> None:
        """One strategy, the expert unless `[cards]` names another, plays every seat. `games` sizes every trial."""
        self.games, self.jobs = games, jobs
        self.strategy, spec = named_strategy(plan) or default_expert(plan)
        specs = {self.strategy: spec}
        self.plan = with_settings(with_line_up(plan, [self.strategy] * len(plan.line_up), specs, 1), log="games")
        self._columns = [extra.column for extra in plan.game.head_starts]
        self._keys = [[head_start_key(seat, column) for column in self._columns] for seat in range(len(plan.line_up))]
        self._given = np.array([[int(plan.components.cell(key) or 0) for key in keys] for keys in self._keys])
        self._trials: list[SeatTrial] = []
        self._with_edits = self._finished = False

    @property
    def study(self) -> StudyDescription:
        """Return the search as it stands, for the run folder."""
        manifest = HeadStartsManifest(
            finished=self._finished,
            strategy=self.strategy,
            with_edits=self._with_edits,
            trials=[trial.entry for trial in self._trials],
        )
        config = {"strategy": self.strategy, "games": self.games}
        return StudyDescription(HEAD_STARTS, config, self.plan.specs, manifest, ["*"])

    def compile(self) -> None:
        """Compile before play, so that compiling does not spoil the estimate of the time left."""
        compile_batch(self.plan)

    def stages(self, folder: RunFolder, edits: Sequence[Change] = ()) -> Iterator[tuple[str, list[SeatTrial]]]:
        """Yield the title and the trials of each stage, in the game with these edits. Play them before the next."""
        self.plan, self._with_edits = _changed(self.plan, edits), bool(edits)
        yield "Checking the seats", self._add(CHECK, [self._given])
        (check,) = HeadStartsLogs(folder.path).of_stage(CHECK)
        if seat_wins(check)["verdict"].is_in(UNFAIR).any():
            yield from self._repair(folder)
        self._finished = True
        folder.write_study(self.study)

    def _repair(self, folder: RunFolder) -> Iterator[tuple[str, list[SeatTrial]]]:
        (check,) = self._outcomes(folder, CHECK)
        behind = check.wins < 1 / len(check.wins)
        units = [self._given + UNITS_TRIED * np.outer(behind, kind) for kind in np.eye(len(self._columns), dtype=int)]
        yield "Valuing each extra", self._add(UNITS, filter(self._is_playable, units))

        best = None
        for stage, title in ((CLOSE, "Trying head starts"), (REFINED, "Refining them")):
            predicted = proposals(self._outcomes(folder, CHECK, UNITS, CLOSE), best)
            tried = [outcome.amounts for outcome in self._outcomes(folder, CLOSE)]
            if trials := self._add(stage, self._finalists(predicted, tried)):
                yield title, trials
            best = min(self._outcomes(folder, CLOSE, REFINED), key=preference, default=None)
            if best is None or best.gap <= SAFE_GAP:
                break
        if best and best.gap < 1:
            room = max(LEAST_ROOM, 1 - best.gap - ERRORS[CLOSE])  # the best of several is flattered by about an error
            error = room / (critical_z(len(best.wins)) + SPARE_ERRORS)
            pair = self._add(BEFORE, [self._given], error) + self._add(CONFIRM, [best.amounts], error)
            yield "Confirming on fresh deals", pair

    def play(self, folder: RunFolder, trials: Sequence[SeatTrial], on_progress: Callable[[int], None]) -> None:
        """Play the trials of one stage. `on_progress` is given the games that the stage has played."""

        def play_trial(trial: SeatTrial, earlier: int) -> None:
            def write_progress(played: int) -> None:
                trial.entry.played = played
                folder.write_study(self.study)

            def kept(frames: Frames) -> Frames:
                columns = {GAMES_TABLE: ["game", "deal"], "players": ["game", "deal", "seat", "score", "win"]}
                number = pl.lit(trial.number, pl.Int64).alias("trial")
                return {table: frames[table].select(number, *names) for table, names in columns.items()}

            prefix = seat_trial_prefix(trial.number)
            writer = SeriesWriter(folder, HEAD_STARTS, prefix, kept, write_progress, deal_step(trial.plan))
            Batch(trial.plan, self.jobs).play(writer, lambda played: on_progress(earlier + played))

        folder.write_study(self.study)
        for place, trial in enumerate(trials):
            play_trial(trial, sum(each.plan.games for each in trials[:place]))

    def _finalists(self, predicted: list[Outcome], tried: list[Amounts]) -> list[Amounts]:
        def first(count: int, outcomes: list[Outcome]) -> Iterator[Amounts]:
            new = (each.amounts for each in outcomes if not any(np.array_equal(each.amounts, old) for old in tried))
            return islice(filter(self._is_playable, new), count)

        chosen = [*first(SIMPLEST_TRIED, predicted), *first(1, sorted(predicted, key=lambda outcome: outcome.gap))]
        return list({amounts.tobytes(): amounts for amounts in chosen}.values())

    def _add(self, stage: str, head_starts: Iterable[Amounts], error: float | None = None) -> list[SeatTrial]:
        """Add a trial of each of these head starts, and return the new trials. Each is sized once, before any play."""
        equal, first = 1 / len(self._keys), len(self._trials)
        games = self.games or ceil(equal * (1 - equal) / ((error or ERRORS[stage]) * SEAT_TOLERANCE * equal) ** 2)
        seed = (self.plan.config.settings.seed + SEED_STEPS[stage] * SEED_STRIDE) % (MAX_SEED + 1)
        for amounts in head_starts:
            extras = [dict(zip(self._columns, own, strict=True)) for own in amounts.tolist()]
            entry = SeatTrialEntry(
                stage=stage, seed=seed, amounts=extras, set=self._cells(amounts), planned=games, played=0
            )
            plan = with_settings(self._plan_with(amounts), seed=seed, games=games)
            self._trials.append(SeatTrial(len(self._trials), plan, entry))
        return self._trials[first:]

    def _outcomes(self, folder: RunFolder, *stages: str) -> list[Outcome]:
        return [
            Outcome(
                np.array([list(own.values()) for own in trial.amounts]), seat_wins(trial)["win"].to_numpy(), trial.games
            )
            for trial in HeadStartsLogs(folder.path).of_stage(*stages)
        ]

    def _cells(self, amounts: Amounts) -> dict[str, int]:
        return {self._keys[seat][kind]: int(amounts[seat, kind]) for seat, kind in np.argwhere(amounts != self._given)}

    def _plan_with(self, amounts: Amounts) -> Plan:
        return _changed(self.plan, [Change(key, value, "sim suggest") for key, value in self._cells(amounts).items()])

    def _is_playable(self, amounts: Amounts) -> bool:
        """Return whether the game takes these head starts. Its supply or its limit on tokens may be too small."""
        try:
            self._plan_with(amounts)
        except InputError:
            return False
        return True


def _changed(plan: Plan, changes: Sequence[Change]) -> Plan:
    components = plan.components.with_changes(changes)
    return replace(plan, components=components, tables=plan.game.pack_tables(components))
