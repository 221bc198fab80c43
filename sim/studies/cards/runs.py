"""Trials are played into a study's folder here, with a record of how far each has got."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.format.cards import TrialEntry, trial_prefix
from sim.run.execution.pool import WorkerPool
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder, SeriesWriter
from sim.run.storage.manifest import StudyDescription
from sim.studies.cards.fork_worker import TrialPool
from sim.studies.cards.trial import Trial


@dataclass
class TrialRun:
    """The games of one trial, or a study's source games: how many are planned, and how many are played."""

    labels: dict[str, str]
    """A trial's kind, name and strategy. The source games have no labels."""
    effort: int
    pool: Callable[[range], WorkerPool]
    arms: list[str]
    runs_python: bool
    planned: int = 0
    played: int = 0
    fresh: int = 0
    """The games played that a resumed run did not have already."""

    @property
    def left(self) -> range:
        """Return the games that are still to be played."""
        return range(self.played, self.planned)

    @property
    def prefix(self) -> str:
        """Return the start of the names of its log files."""
        return trial_prefix(self.labels["kind"], self.labels["trial"]) if self.labels else ""

    @property
    def entry(self) -> TrialEntry:
        """Return its entry in study.json."""
        return TrialEntry(strategy=self.labels["strategy"], arms=self.arms, planned=self.planned, played=self.played)

    def mark(self, frames: Frames) -> Frames:
        """Return the tables with columns for the trial's name and strategy."""
        marks = {name: pl.lit(label) for name, label in self.labels.items() if name != "kind"}
        return {table: frame.with_columns(**marks) for table, frame in frames.items()}


Progress = Callable[[int, int], None]
"""A function that is told the games played in a stage, and the effort that they took."""


def new_trial_run(trial: Trial, name: str, strategy: str, jobs: int | None) -> TrialRun:
    """Return the run of a trial under this name, with no games planned yet."""
    labels = {"kind": trial.kind.name, "trial": name, "strategy": strategy}
    arms = [arm.name for arm in trial.design.measured if arm.cards]
    return TrialRun(labels, trial.effort, lambda games: TrialPool(trial, games, jobs), arms, trial.runs_python)


def play_runs(
    folder: RunFolder, study: Callable[[], StudyDescription], runs: Sequence[TrialRun], on_progress: Progress
) -> None:
    """Play the games that the runs have left. `study` returns the study's record, saved first and after each run."""

    def play(run: TrialRun, games: int, effort: int) -> None:
        left, written = run.left, folder.written

        def write_progress(played: int) -> None:
            run.played, run.fresh = left.start + played, run.fresh + folder.written - written
            folder.write_study(study())

        logs = SeriesWriter(folder, name, run.prefix, run.mark, write_progress, 1 if run.runs_python else None)
        run.pool(left).play(logs, lambda played: on_progress(games + played, effort + played * run.effort))

    folder.write_study(first := study())
    name, games, effort = first.name, 0, 0
    for run in runs:
        count = len(run.left)
        play(run, games, effort)
        games, effort = games + count, effort + count * run.effort
