"""Writing a run folder, from its start or from where it was stopped. docs/reference/run-folder.md gives the format."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from analysis.format import layout
from analysis.format.files import write_bytes
from analysis.format.written import WrittenFiles
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.manifest import RunDescription, StudyDescription
from sim.run.storage.parquet import log_bytes
from sim.run.storage.recovery import ChunkRecovery, discard_log
from sim.run.storage.resume_check import check_run


@dataclass(frozen=True)
class SeriesWriter:
    """Saves the chunks and the progress of one series of a study, as `RunFolder` does for the line-up."""

    run: "RunFolder"
    study: str | None
    """This is None for the line-up of a comparison's side, which is played in turns."""
    prefix: str
    """The names of the series' files start with this."""
    add_columns: Callable[[Frames], Frames]
    """This returns the tables to keep of a chunk, with the study's own columns."""
    write_progress: Callable[[int], None]
    step: int | None

    @property
    def path(self) -> Path:
        """Return the folder that holds the series' tables."""
        return layout.study_folder(self.run.path, self.study) if self.study else self.run.path

    @property
    def kept(self) -> Sequence[range]:
        """Return the ranges of games that a resumed run already has, in order."""
        return self.run.recovery.kept(self.path, self.prefix)

    def write_chunk(self, games: range, frames: Frames) -> None:
        """Save the rows of these games."""
        self.run.write_logs(self.path, games, self.add_columns(frames), self.prefix)


class RunFolder:
    """A run folder that is open for writing. It must be locked first.

    Opening it starts a new run, or resumes the one that is there. A side of a comparison has the comparison's own
    folder as its `parent`.
    """

    def __init__(
        self,
        plan: Plan,
        path: Path,
        studies: Sequence[StudyDescription] = (),
        line_up: bool = True,
        parent: "RunFolder | None" = None,
    ) -> None:
        self.plan, self.path, self.parent = plan, path, parent
        self.description = RunDescription(plan, studies, line_up)
        self.planned, self.step = self.description.planned, deal_step(plan)
        self.recovery = ChunkRecovery(path, plan.config.settings.log == "moves")
        self._written: list[int] = []
        self._sides: list[RunFolder] = []
        if parent:
            parent._sides.append(self)
        self._manifests_at_start, self._is_closed = self._study_manifests(), False
        self.is_resumed = (path / layout.MANIFEST_FILE).exists()
        if self.is_resumed:
            self._resume()
        else:
            self._start()
        self.write_progress(sum(map(len, self.kept)))
        WrittenFiles(path, layout.STARTING_FILE).forget()

    @property
    def kept(self) -> Sequence[range]:
        """Return the ranges of the line-up's games that a resumed run already has, in order."""
        return self.recovery.kept(self.path, "")

    @property
    def written(self) -> int:
        """Return the number of games saved since the folder was opened, including its studies' and its sides'."""
        return sum(self._written) + sum(side.written for side in self._sides)

    @property
    def saved(self) -> int:
        """Return the number of games on disk, including those from before the run was resumed."""
        return self.written + sum(run.recovery.games for run in (self, *self._sides))

    def write_chunk(self, games: range, frames: Mapping[str, pl.DataFrame]) -> None:
        """Save the rows of these games of the line-up."""
        self.write_logs(self.path, games, frames)

    def write_logs(self, folder: Path, games: range, frames: Mapping[str, pl.DataFrame], prefix: str = "") -> None:
        """Save a chunk of any series. The first one makes the run's earlier results out of date, and removes them."""
        if not self._written:
            self._drop_results()
        write_logs(folder, games, frames, prefix)
        self._written.append(len(games))

    def write_progress(self, played: int) -> None:
        """Write run.json, with this number of the line-up's games as played."""
        write_bytes(self.description.manifest(played).as_bytes(), self.path / layout.MANIFEST_FILE)

    def write_study(self, study: StudyDescription) -> None:
        """Write a study's study.json."""
        write_bytes(study.manifest.as_bytes(), layout.study_folder(self.path, study.name) / layout.STUDY_FILE)

    def close(self) -> None:
        """Remove any results that were worked out while the run was unfinished. Only the first call does anything."""
        if not self._is_closed and (self.written or self._manifests_at_start != self._study_manifests()):
            self._drop_results()
        self._is_closed = True

    def _start(self) -> None:
        """Write all that comes before run.json. Until that is there, starting.json shows which files are ours."""
        description, started = self.description, WrittenFiles(self.path, layout.STARTING_FILE)
        files = {layout.ABOUT_FILE: description.about.as_bytes()} | description.copied
        files |= {
            layout.components_file(Path(), table).as_posix(): content for table, content in description.tables.items()
        }
        for study in description.studies:
            files[(layout.study_folder(Path(), study.name) / layout.STUDY_FILE).as_posix()] = study.manifest.as_bytes()
        started.save(files, outdated=started.own())

    def _resume(self) -> None:
        """Check that the saved run is this one, and find its finished games.

        A study that has logs keeps its study.json until play gets back to it.
        """
        grown = check_run(self.description, self.path)
        if grown:
            self._drop_results()
        write_bytes(self.description.about.as_bytes(), self.path / layout.ABOUT_FILE)
        for study in self.description.studies:
            folder = layout.study_folder(self.path, study.name)
            outdated = self.recovery.matching(
                folder, study.dependent_logs if grown & {layout.CARDS, study.name} else ()
            )
            self.recovery.note_missing_chunks(folder)
            if outdated or not self.recovery.chunks(folder):
                self.write_study(study)
            for file in outdated:
                discard_log(file)
            self.recovery.keep_sound_chunks(folder)
        self.recovery.note_missing_chunks(self.path)
        self.recovery.keep_sound_chunks(self.path)

    def _study_manifests(self) -> list[bytes]:
        return [file.read_bytes() for file in sorted(self.path.glob(f"{layout.STUDIES_FOLDER}/*/{layout.STUDY_FILE}"))]

    def _drop_results(self) -> None:
        """Remove the tables, charts, report and configs that were worked out from the logs as they were."""
        for run in filter(None, (self, self.parent)):
            WrittenFiles(run.path).remove_all()


def deal_step(plan: Plan) -> int | None:
    """Return the games in a deal if a user's code plays, or else None.

    Its speed cannot be foreseen, so its chunks are cut by the clock, at multiples of this step.
    """
    return plan.rotations if plan.runs_python else None


def write_logs(folder: Path, games: range, frames: Mapping[str, pl.DataFrame], prefix: str = "") -> None:
    """Write a chunk's file in each table. That in games/ comes last, so a chunk that is listed there is complete."""
    paths = {table: folder / table / layout.chunk_name(prefix, games) for table in frames}
    for path in filter(os.path.lexists, paths.values()):
        discard_log(path)
    try:
        for table in sorted(frames, key=lambda name: name == layout.GAMES_TABLE):
            write_bytes(log_bytes(frames[table], paths[table]), paths[table], scratch=folder)
    except OSError:
        for path in paths.values():
            with suppress(OSError):
                path.unlink()
        raise
