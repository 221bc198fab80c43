"""Opening a run folder."""

from pathlib import Path
from typing import Any

from analysis.fork_logs import ForkLogs
from analysis.ladder_logs import LadderLogs
from analysis.logs import Logs, RunError, find_chunks, read_json
from analysis.probe_logs import ProbeLogs
from analysis.side_logs import COMPARE, SWEEP, SideLogs
from analysis.suggest_logs import SuggestLogs

MANIFEST_KEYS = ("format_version", "package_version", "rules_version", "config", "rotations", "progress")
ABOUT_KEYS = ("title", "credit", "variants", "printed", "rulings", "score_parts", "card_kinds", "solo")


class Run(Logs):
    """Its own logs are those of the line-up, and may be empty. Each study has logs of its own."""

    def __init__(self, path: Path) -> None:
        if not (path / "run.json").is_file():
            raise RunError(f"{path}: this is not a run, as it has no run.json. Give a folder that `sim batch` wrote.")
        self.manifest = read_json(path / "run.json", MANIFEST_KEYS)
        self.about = read_json(path / "about.json", ABOUT_KEYS)
        self.config: dict[str, Any] = self.manifest["config"]
        self.line_up: list[str] = self.config["players"]
        self.planned: int = self.manifest["progress"]["planned"]
        super().__init__(path, find_chunks(path, self.manifest["progress"]["played"]))
        studies = self.manifest.get("studies", [])
        self.ladder = LadderLogs(path) if "ladder" in studies else None
        self.probe = ProbeLogs(path) if "probe" in studies else None
        self.forks = ForkLogs(path) if "cards" in studies else None
        self.sides = next((SideLogs(path, name, Run) for name in (COMPARE, SWEEP) if name in studies), None)
        if self.sides and not self.sides.can_pair:
            raise RunError(f"{path}: the run was stopped before two sides had played a deal. Play it again.")
        self.suggest = SuggestLogs(path) if "suggest" in studies else None
        played: list[Logs | ForkLogs | None] = [self, self.ladder, self.probe, self.forks]
        if not self.sides and not any(logs and logs.games for logs in played):
            raise RunError(f"{path}: the run was stopped before any game was saved. Play it again.")

    @property
    def strategies(self) -> list[str]:
        return list(dict.fromkeys(self.line_up))

    @property
    def arguments(self) -> list[str]:
        """What gives a command the same game. Formats 1 and 2 do not record it."""
        return self.manifest.get("arguments") or ["CONFIG"]

    @property
    def alike(self) -> Logs | None:
        """Games that one line-up played: the run's own, or else those behind the card values."""
        sources = [self.forks.sources] if self.forks else []
        return next((logs for logs in (self, *sources) if logs.games), None)

    @property
    def deals(self) -> int:
        return self.games // int(self.manifest["rotations"])
