"""Opening a run folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.format.cards_logs import CardsLogs
from analysis.format.checks import check_logs, log_tables
from analysis.format.compare_logs import COMPARE, SWEEP, CompareLogs
from analysis.format.ladder_logs import LadderLogs
from analysis.format.logs import Logs, RunError, damaged, find_chunks, read_shaped, resume_words
from analysis.format.probe_logs import ProbeLogs
from analysis.format.run_shapes import ABOUT, MANIFEST
from analysis.format.suggest_logs import SuggestLogs


class Run(Logs):
    """Its own logs are those of the line-up, and may be empty. Each study has logs of its own."""

    def __init__(self, path: Path) -> None:
        if not (path / "run.json").is_file():
            raise RunError(f"{path}: this is not a run, as it has no run.json. Give a folder that `sim batch` wrote.")
        self.manifest = read_shaped(path / "run.json", MANIFEST)
        self.about = read_shaped(path / "about.json", ABOUT)
        self.config: dict[str, Any] = self.manifest["config"]
        self.line_up: list[str] = self.config["players"]
        self.planned: int = self.manifest["progress"]["planned"]
        super().__init__(path, find_chunks(path, self.manifest["progress"]["played"]))
        studies = self.manifest["studies"]
        if any(name in studies and name not in self.config for name in ("probe", "cards")):
            raise damaged(path / "run.json")
        if not self.config["set"].keys() <= self.about["printed"].keys():
            raise damaged(path / "about.json")
        self.ladder = LadderLogs(path) if "ladder" in studies else None
        self.probe = ProbeLogs(path) if "probe" in studies else None
        self.forks = CardsLogs(path) if "cards" in studies else None
        self.sides = next((CompareLogs(path, name, Run) for name in (COMPARE, SWEEP) if name in studies), None)
        if self.sides and not self.sides.can_pair:
            raise _stopped(path, "two sides had played the same deal")
        self.suggest = SuggestLogs(path) if "suggest" in studies else None
        played: list[Logs | CardsLogs | None] = [self, self.ladder, self.probe, self.forks]
        if not self.sides and not any(logs and logs.games for logs in played):
            raise _stopped(path, "any game was saved")

    def check(self) -> None:
        """Raises RunError at the first log that is missing or damaged, in the line-up or in any study."""
        for logs, tables in self.series():
            check_logs(logs, tables)

    def series(self) -> Iterator[tuple[Logs, list[str]]]:
        """Each set of games that is numbered from 0, with the tables that it keeps."""
        with_moves = self.config["log"] == "moves"
        whole = log_tables(with_moves)
        yield self, whole
        if self.ladder:
            yield from ((rung.logs, whole) for rung in self.ladder.rungs)
        if self.probe:
            yield from ((match, log_tables(with_moves, with_cards=False)) for match in self.probe.matches)
        if self.forks:
            yield self.forks.sources, whole
            yield from ((trial, ["forks"]) for trial in self.forks.trials)
        if self.suggest:
            yield from ((trial, ["forks"]) for trial in self.suggest.all_trials)
        for side in self.sides.all if self.sides else []:
            yield from side.run.series() if side.run else []

    @property
    def strategies(self) -> list[str]:
        return list(dict.fromkeys(self.line_up))

    @property
    def arguments(self) -> list[str]:
        """Return the words that give a command the same game, or a placeholder if no config file describes it."""
        return self.manifest.get("arguments") or ["CONFIG"]

    @property
    def alike(self) -> Logs | None:
        """Games that one line-up played: the run's own, or else those behind the card values."""
        sources = [self.forks.sources] if self.forks else []
        return next((logs for logs in (self, *sources) if logs.games), None)

    @property
    def deals(self) -> int:
        return self.games // int(self.manifest["rotations"])


def _stopped(path: Path, before: str) -> RunError:
    return RunError(f"{path}: the run is partial: it was stopped before {before}. To finish it, {resume_words(path)}.")
