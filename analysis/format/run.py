"""Opening a run folder for reading, with all its studies."""

from collections.abc import Iterator
from pathlib import Path

from analysis.format import layout
from analysis.format.about import About, SoloRules
from analysis.format.cards import CardsLogs
from analysis.format.compare import CompareManifest, SideEntry
from analysis.format.errors import RunError, check_is_run, damaged, resume_words
from analysis.format.logs import ByDeal, Logs, check_logs, windows
from analysis.format.manifest import RunManifest
from analysis.format.matches import LadderLogs, ProbeLogs, SkillLogs
from analysis.format.series import SeriesLogs
from analysis.format.suggest import HeadStartsLogs, SuggestLogs


class Run(SeriesLogs):
    """A saved run. Its own logs are those of the line-up, and may be empty. Each study has logs of its own."""

    def __init__(self, path: Path) -> None:
        check_is_run(path)
        self.manifest, self.about = RunManifest.read(path / layout.MANIFEST_FILE), About.read(path / layout.ABOUT_FILE)
        self.config, self.line_up = self.manifest.config, self.manifest.config.players
        super().__init__(self.manifest.series(path)[0])
        if not self.config.set.keys() <= self.about.printed.keys():
            raise damaged(path / layout.ABOUT_FILE)
        studies = self.manifest.studies
        self.ladder = LadderLogs(path) if layout.LADDER in studies else None
        self.probe = ProbeLogs(path) if layout.PROBE in studies else None
        self.skill = SkillLogs(path, self) if layout.SKILL in studies else None
        self.cards = CardsLogs(path) if layout.CARDS in studies else None
        self.compare = next(
            (CompareLogs(path, name) for name in (layout.COMPARE, layout.SWEEP) if name in studies), None
        )
        if self.compare and not self.compare.can_compare:
            raise _stopped(path, "two sides had played the same deal")
        self.suggest = SuggestLogs(path) if layout.SUGGEST in studies else None
        self.head_starts = HeadStartsLogs(path) if layout.HEAD_STARTS in studies else None
        played: list[Logs | CardsLogs | HeadStartsLogs | None]
        played = [self, self.ladder, self.probe, self.skill, self.cards, self.head_starts]
        if not self.compare and not any(logs and logs.games for logs in played):
            raise _stopped(path, "any game was saved")

    def check(self) -> None:
        """Raise RunError at the first log that is missing or damaged, in the line-up or in any study."""
        for logs, tables in self.all_logs():
            check_logs(logs, tables)

    def all_logs(self) -> Iterator[tuple[Logs, list[str]]]:
        """Yield the logs of each series in the run and in its sides, with the tables that the series keeps."""
        found: list[SeriesLogs] = [self]
        found += self.ladder.rungs if self.ladder else []
        found += self.probe.matches if self.probe else []
        found += self.skill.matches if self.skill else []
        found += [self.cards.sources, *self.cards.trials] if self.cards else []
        found += self.suggest.all_trials if self.suggest else []
        found += self.head_starts.trials if self.head_starts else []
        yield from ((logs, logs.series.tables(self.config.log == "moves")) for logs in found)
        for side in self.compare.sides if self.compare else []:
            yield from side.run.all_logs() if side.run else []

    @property
    def strategies(self) -> list[str]:
        """Return the line-up's strategies, each once."""
        return list(dict.fromkeys(self.line_up))

    @property
    def arguments(self) -> list[str]:
        """Return the words that give a command the same game, or a placeholder if no config file describes it."""
        return self.manifest.arguments or ["CONFIG"]

    @property
    def ordinary_games(self) -> Logs | None:
        """Return games that one line-up played: the run's own, or else those that the card study forked."""
        sources = [self.cards.sources] if self.cards else []
        return next((logs for logs in (self, *sources) if logs.games), None)

    @property
    def deals(self) -> int:
        """Return the number of deals that the line-up played."""
        return self.games // self.manifest.rotations

    @property
    def solo(self) -> SoloRules:
        """Return the solo rules of a run that is known to be solo."""
        if not self.about.solo:
            raise damaged(self.path / layout.ABOUT_FILE)
        return self.about.solo


class SideLogs:
    """One side of a saved comparison. Its `run` is None if play was stopped before it had any game."""

    def __init__(self, folder: Path, entry: SideEntry) -> None:
        path = folder / Path(entry.folder).name
        (series,) = RunManifest.read(path / layout.MANIFEST_FILE).series(path)
        self.run: Run | None = Run(path) if series.chunks() else None
        self.label, self.same, self.differences = entry.label, entry.same, entry.differences
        self.planned = series.planned


class CompareLogs:
    """A saved comparison or sweep: several sides, each a whole run. If `paired`, they played the same deals."""

    def __init__(self, run: Path, name: str) -> None:
        self.name, self.path = name, layout.study_folder(run, name)
        manifest = CompareManifest.read(self.path / layout.STUDY_FILE)
        if (manifest.key is None) != (name == layout.COMPARE):
            raise damaged(self.path / layout.STUDY_FILE)
        self.key, self.command, self.notes, self.cards = manifest.key, manifest.command, manifest.notes, manifest.cards
        self.deals, self.rotations, self.finished = manifest.deals, manifest.rotations, manifest.finished
        self.sides = [SideLogs(self.path, entry) for entry in manifest.sides]
        self.paired = manifest.paired
        self.reference = self.sides[manifest.reference]
        self.others = [side for side in self.sides if side is not self.reference]

    @property
    def can_compare(self) -> bool:
        """Return whether the reference and another side have games, with a deal in common if they are paired."""
        own, others = self.reference.run, [side.run for side in self.others if side.run]
        return own is not None and any(not self.paired or share_a_deal(own, other) for other in others)


def share_a_deal(*runs: Run) -> bool:
    """Return whether two line-ups both played one deal. Chunks finish out of order, so they may not."""
    one, other = (ByDeal(run, run.manifest.rotations) for run in runs)
    return any((one.has(deals) & other.has(deals)).any() for deals in windows(one.stop))


def _stopped(path: Path, before: str) -> RunError:
    return RunError(f"{path}: the run is partial: it was stopped before {before}. To finish it, {resume_words(path)}.")
