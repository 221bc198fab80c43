"""Playing trials into a study's folder, with a record of how far each has got."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.format.cards import TrialEntry, trial_prefix
from sim.run.execution.pool import WorkerPool
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder
from sim.run.storage.manifest import StudyDescription
from sim.studies.cards.trial import Trial
from strategies.plugins.spec import PluginSpec


@dataclass
class TrialRun:
    """Games to play into files of one name, and how far they have got."""

    labels: dict[str, str]
    """For a trial: its kind, its name and its strategy."""
    effort: int
    pool: Callable[[range], WorkerPool]
    arms: list[str]
    in_python: bool
    planned: int = 0
    played: int = 0
    fresh: int = 0
    """Of those played, the games that a resumed run did not have already."""

    @property
    def left(self) -> range:
        return range(self.played, self.planned)

    @property
    def prefix(self) -> str:
        return trial_prefix(self.labels["kind"], self.labels["trial"]) if self.labels else ""

    @property
    def entry(self) -> TrialEntry:
        """For study.json."""
        return TrialEntry(strategy=self.labels["strategy"], arms=self.arms, planned=self.planned, played=self.played)

    def mark(self, frames: Frames) -> Frames:
        marks = {name: pl.lit(label) for name, label in self.labels.items() if name != "kind"}
        return {table: frame.with_columns(**marks) for table, frame in frames.items()}


Progress = Callable[[int, int], None]
"""Takes the games played in a stage, and the effort that they took."""


def new_trial_run(trial: Trial, name: str, strategy: str, threads: int | None) -> TrialRun:
    labels = {"kind": trial.kind.name, "trial": name, "strategy": strategy}
    arms = [arm.name for arm in trial.design.measured if arm.cards]
    in_python = any(isinstance(spec, PluginSpec) for spec in (trial.spec, trial.holder))
    return TrialRun(labels, trial.effort, lambda games: trial.pool(games, threads), arms, in_python)


def play_runs(
    folder: RunFolder, study: Callable[[], StudyDescription], jobs: Sequence[TrialRun], on_progress: Progress
) -> None:
    """`study` gives the study as it stands, which is saved first and after each job."""

    def play(job: TrialRun, games: int, effort: int) -> None:
        left, written = job.left, folder.written

        def write_progress(played: int) -> None:
            job.played, job.fresh = left.start + played, job.fresh + folder.written - written
            folder.write_study(study())

        logs = folder.series_writer(name, job.prefix, job.mark, write_progress, 1 if job.in_python else None)
        job.pool(left).play(logs, lambda played: on_progress(games + played, effort + played * job.effort))

    folder.write_study(first := study())
    name, games, effort = first.name, 0, 0
    for job in jobs:
        count = len(job.left)
        play(job, games, effort)
        games, effort = games + count, effort + count * job.effort
