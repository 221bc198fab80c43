"""Writing a run folder, from its start or from where it was stopped. docs/reference/run-folder.md gives the format."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from analysis.format.files import write_bytes
from analysis.format.layout import (
    ABOUT_FILE,
    CARDS,
    GAMES_TABLE,
    MANIFEST_FILE,
    STARTING_FILE,
    STUDIES_FOLDER,
    STUDY_FILE,
    chunk_name,
    components_file,
    study_folder,
)
from analysis.format.written import WrittenFiles
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.manifest import RunDescription, StudyDescription
from sim.run.storage.parquet import log_bytes
from sim.run.storage.recovery import ChunkRecovery, discard_log
from sim.run.storage.resume_check import check_run
from strategies.plugins.spec import PluginSpec


@dataclass(frozen=True)
class SeriesWriter:
    """Takes the place of the run folder for one crew's games in a study."""

    run: "RunFolder"
    path: Path
    prefix: str
    """Of its files' names."""
    mark: Callable[[Frames], Frames]
    """Gives the tables to keep, with the study's own columns."""
    write_progress: Callable[[int], None]
    step: int | None

    @property
    def kept(self) -> Sequence[range]:
        return self.run.recovery.kept(self.path, self.prefix)

    def write_chunk(self, games: range, frames: Frames) -> None:
        self.run.write_logs(self.path, games, self.mark(frames), self.prefix)


class RunFolder:
    def __init__(
        self,
        plan: Plan,
        path: Path,
        studies: Sequence[StudyDescription] = (),
        line_up: bool = True,
        parent: "RunFolder | None" = None,
    ) -> None:
        """Starts a run in a claimed folder, or takes up the one that is there. A side's `parent` is its comparison."""
        self.plan, self.path, self.parent = plan, path, parent
        self.description = RunDescription(plan, studies, line_up)
        self.planned, self.step = self.description.planned, deal_step(plan)
        self.recovery = ChunkRecovery(path, plan.config.settings.log == "moves")
        self._written: list[int] = []
        self._sides: list[RunFolder] = []
        if parent:
            parent._sides.append(self)
        self._records, self._is_closed = self._study_records(), False
        self.is_resumed = (path / MANIFEST_FILE).exists()
        if self.is_resumed:
            self._take_up()
        else:
            self._start()
        self.write_progress(sum(map(len, self.kept)))
        WrittenFiles(path, STARTING_FILE).forget()

    @property
    def kept(self) -> Sequence[range]:
        return self.recovery.kept(self.path, "")

    @property
    def written(self) -> int:
        """The games that were saved since the folder was opened, its studies' and its sides' included."""
        return sum(self._written) + sum(side.written for side in self._sides)

    @property
    def saved(self) -> int:
        """Those, and the games from before."""
        return self.written + sum(run.recovery.games for run in (self, *self._sides))

    def series_writer(
        self,
        study: str,
        prefix: str,
        mark: Callable[[Frames], Frames],
        write_progress: Callable[[int], None],
        step: int | None,
    ) -> SeriesWriter:
        return SeriesWriter(self, study_folder(self.path, study), prefix, mark, write_progress, step)

    def write_chunk(self, games: range, frames: Mapping[str, pl.DataFrame]) -> None:
        self.write_logs(self.path, games, frames)

    def write_logs(self, folder: Path, games: range, frames: Mapping[str, pl.DataFrame], prefix: str = "") -> None:
        if not self._written:
            self._drop_results()
        write_logs(folder, games, frames, prefix)
        self._written.append(len(games))

    def write_progress(self, played: int) -> None:
        write_bytes(self.description.manifest(played).as_bytes(), self.path / MANIFEST_FILE)

    def write_study(self, study: StudyDescription) -> None:
        write_bytes(study.manifest.as_bytes(), study_folder(self.path, study.name) / STUDY_FILE)

    def close(self) -> None:
        """After the last game, any results of the run while it was unfinished no longer hold. Once is enough."""
        if not self._is_closed and (self.written or self._records != self._study_records()):
            self._drop_results()
        self._is_closed = True

    def _start(self) -> None:
        """The caller's run.json is last, and makes it a run. Until then, a record shows which files are ours."""
        description, started = self.description, WrittenFiles(self.path, STARTING_FILE)
        files = {ABOUT_FILE: description.about.as_bytes()} | description.copied
        files |= {components_file(Path(), table).as_posix(): content for table, content in description.tables.items()}
        for study in description.studies:
            files[(study_folder(Path(), study.name) / STUDY_FILE).as_posix()] = study.manifest.as_bytes()
        started.save(files, outdated=started.own())

    def _take_up(self) -> None:
        """A study with logs keeps its record until play gets back to it."""
        grown = check_run(self.description, self.path)
        if grown:
            self._drop_results()
        write_bytes(self.description.about.as_bytes(), self.path / ABOUT_FILE)
        for study in self.description.studies:
            folder = study_folder(self.path, study.name)
            outdated = self.recovery.matching(folder, study.chosen if CARDS in grown else ())
            self.recovery.name_missing(folder)
            if outdated or not self.recovery.chunks(folder):
                self.write_study(study)
            for file in outdated:
                discard_log(file)
            self.recovery.sift(folder)
        self.recovery.name_missing(self.path)
        self.recovery.sift(self.path)

    def _study_records(self) -> list[bytes]:
        return [file.read_bytes() for file in sorted(self.path.glob(f"{STUDIES_FOLDER}/*/{STUDY_FILE}"))]

    def _drop_results(self) -> None:
        """Remove the tables, charts, report and configs that were worked out from the logs as they were."""
        for run in filter(None, (self, self.parent)):
            WrittenFiles(run.path).remove_all()


def deal_step(plan: Plan) -> int | None:
    """See `Folder.step`."""
    return plan.rotations if any(isinstance(plan.specs[text], PluginSpec) for text in plan.line_up) else None


def write_logs(folder: Path, games: range, frames: Mapping[str, pl.DataFrame], prefix: str = "") -> None:
    """The file in games/ comes last, so a chunk that is listed there is complete in every table."""
    paths = {table: folder / table / chunk_name(prefix, games) for table in frames}
    for path in filter(os.path.lexists, paths.values()):
        discard_log(path)
    try:
        for table in sorted(frames, key=lambda name: name == GAMES_TABLE):
            write_bytes(log_bytes(frames[table], paths[table]), paths[table], scratch=folder)
    except OSError:
        for path in paths.values():
            with suppress(OSError):
                path.unlink()
        raise
