"""Playing a ladder, a rung at a time, into studies/ladder/ of a run folder."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import polars as pl

from analysis.format.errors import RunError
from analysis.format.ladder import LadderManifest, RungEntry, StrategyEntry, Timing
from analysis.format.layout import LADDER, STUDY_FILE, study_folder
from analysis.format.series import match_prefix
from sim.run.execution.batch import Batch
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder, deal_step
from sim.run.storage.manifest import StudyDescription
from sim.studies.ladder.plan import LadderPlan, Rung
from sim.studies.ladder.timing import time_decisions
from sim.studies.matches import with_line_up


def mark_rung(number: int, rung: Rung, frames: Frames) -> Frames:
    marked = {table: frame.select(pl.lit(number, pl.Int64).alias("rung"), pl.all()) for table, frame in frames.items()}
    names = {"challenger": pl.lit(rung.challenger), "opponent": pl.lit(rung.opponent, pl.String)}
    return marked | {table: marked[table].with_columns(**names) for table in ("games", "players")}


class Ladder:
    def __init__(self, plan: LadderPlan, jobs: int | None = None) -> None:
        self.plan, self.jobs = plan, jobs
        self.stage = "before its first rung"
        """Where play has got to, for a message if it stops."""
        self._saved = [0] * len(plan.rungs)
        self._timings: dict[str, Timing] = {}

    @property
    def saved(self) -> int:
        """The games that are on disk."""
        return sum(self._saved)

    @property
    def study(self) -> StudyDescription:
        """The ladder as it stands, for the run folder."""
        specs = self.plan.specs
        strategies = [
            StrategyEntry(
                strategy=text,
                family=spec.budget[0] if spec.budget else None,
                rollouts=spec.budget[1] if spec.budget else None,
                timing=self._timings.get(text),
            )
            for text, spec in specs.items()
        ]
        rungs = [
            RungEntry(challenger=rung.challenger, opponent=rung.opponent, planned=rung.plan.games, played=played)
            for rung, played in zip(self.plan.rungs, self._saved, strict=True)
        ]
        config = {"strategies": list(specs), "games": self.plan.games}
        return StudyDescription(LADDER, config, specs, LadderManifest(strategies=strategies, rungs=rungs))

    def compile(self) -> None:
        """Compile every strategy ahead of play, where it would spoil the estimate of the time left."""
        for text in self.plan.specs:
            Batch(self._alone(text), 1)

    def play(self, folder: RunFolder, on_progress: Callable[[int, int], None] = lambda _games, _effort: None) -> None:
        """Play every rung. Progress is the games played, and the effort that they took."""
        self._recall_timings(folder)
        for number, rung in enumerate(self.plan.rungs):
            self.stage = f"on the rung of {rung.name}"
            self._play_rung(folder, number, rung, on_progress)

    def time_strategies(self, folder: RunFolder) -> None:
        for text in [text for text in self.plan.specs if text not in self._timings]:
            self.stage = f"while timing {text}, after its last rung"
            self._timings[text] = time_decisions(self._alone(text))
            folder.write_study(self.study)

    def _recall_timings(self, folder: RunFolder) -> None:
        """Those of a run that is resumed. Any that cannot be read are taken again."""
        with suppress(RunError):
            saved = LadderManifest.read(study_folder(folder.path, LADDER) / STUDY_FILE)
            self._timings |= {entry.strategy: entry.timing for entry in saved.strategies if entry.timing}

    def _alone(self, text: str) -> Plan:
        plan = self.plan.plan
        return with_line_up(plan, [text] * len(plan.line_up), self.plan.specs, 1)

    def _play_rung(self, folder: RunFolder, number: int, rung: Rung, on_progress: Callable[[int, int], None]) -> None:
        games = self.saved
        effort = sum(played * other.effort for other, played in zip(self.plan.rungs, self._saved, strict=True))

        def write_progress(played: int) -> None:
            self._saved[number] = played
            folder.write_study(self.study)

        mark = partial(mark_rung, number, rung)
        logs = folder.series_writer(LADDER, match_prefix(LADDER, number), mark, write_progress, deal_step(rung.plan))
        batch = Batch(rung.plan, self.jobs)
        batch.play(logs, lambda played: on_progress(games + played, effort + played * rung.effort))
