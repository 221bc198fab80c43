"""Opening a run folder."""

from pathlib import Path
from typing import Any

from analysis.ladder_logs import LadderLogs
from analysis.logs import Logs, RunError, find_chunks, read_json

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
        self.ladder = LadderLogs(path) if "ladder" in self.manifest.get("studies", []) else None
        if self.games == 0 and not (self.ladder and self.ladder.games):
            raise RunError(f"{path}: the run was stopped before any game was saved. Play it again.")

    @property
    def strategies(self) -> list[str]:
        return list(dict.fromkeys(self.line_up))

    @property
    def deals(self) -> int:
        return self.games // int(self.manifest["rotations"])
