"""Opening a run folder, and reading its logs a batch of whole deals at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

FORMAT_VERSION = 1
BATCH_GAMES = 8_000
CHUNK_NAME = re.compile(r"(\d+)-(\d+)\.parquet")
MANIFEST_KEYS = ("format_version", "package_version", "rules_version", "config", "rotations", "progress")
ABOUT_KEYS = ("title", "credit", "variants", "printed", "rulings", "score_parts", "card_kinds", "solo")


class RunError(Exception):
    """A run folder that cannot be used. The message names the file and the cure."""


class Run:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not (path / "run.json").is_file():
            raise RunError(f"{path}: this is not a run, as it has no run.json. Give a folder that `sim batch` wrote.")
        self.manifest = _read_json(path / "run.json", MANIFEST_KEYS)
        self.about = _read_json(path / "about.json", ABOUT_KEYS)
        self.config: dict[str, Any] = self.manifest["config"]
        self.line_up: list[str] = self.config["players"]
        self.planned: int = self.manifest["progress"]["planned"]
        names = (CHUNK_NAME.fullmatch(file.name) for file in sorted(path.glob("games/*.parquet")))
        self.chunks = {name[0]: range(int(name[1]), int(name[2]) + 1) for name in names if name}
        self.games = sum(map(len, self.chunks.values()))
        if self.games < self.manifest["progress"]["played"]:
            raise RunError(
                f"{path / 'games'}: the file that starts at game {self._first_gap():,} is missing. "
                "Restore it, or play the batch again."
            )
        if self.games == 0:
            raise RunError(f"{path}: the run was stopped before any game was saved. Play the batch again.")

    @property
    def strategies(self) -> list[str]:
        return list(dict.fromkeys(self.line_up))

    @property
    def deals(self) -> int:
        return self.games // int(self.manifest["rotations"])

    def batches(self) -> Iterator[list[str]]:
        """Groups of chunk names. No deal spans two chunks, so sums over deals add up across them."""
        names: list[str] = []
        games = 0
        for name, chunk in self.chunks.items():
            names.append(name)
            games += len(chunk)
            if games >= BATCH_GAMES:
                yield names
                names, games = [], 0
        if names:
            yield names

    def read(self, table: str, names: Sequence[str], columns: Sequence[str]) -> pl.DataFrame:
        return pl.concat([_read_parquet(self.path / table / name, columns) for name in names])

    def players(self, *columns: str) -> Iterator[pl.DataFrame]:
        for names in self.batches():
            yield self.read("players", names, ["deal", *columns])

    def _first_gap(self) -> int:
        starts = {chunk.start for chunk in self.chunks.values()}
        return min({0, *(chunk.stop for chunk in self.chunks.values())} - starts)


def _damaged(path: Path) -> RunError:
    return RunError(
        f"{path}: this file is {'damaged' if path.exists() else 'missing'}. Restore it, or play the batch again."
    )


def _read_json(path: Path, keys: Sequence[str]) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        if content.get("format_version", 0) > FORMAT_VERSION:
            raise RunError(
                f"{path}: the run is in format {content['format_version']}, and this version of Parkbench reads up to "
                f"format {FORMAT_VERSION}. Upgrade Parkbench."
            )
    except (OSError, ValueError, TypeError, AttributeError):
        raise _damaged(path) from None
    if not set(keys) <= set(content):
        raise _damaged(path)
    return content


def _read_parquet(path: Path, columns: Sequence[str]) -> pl.DataFrame:
    try:
        with path.open("rb") as file:  # given a path, polars would take any [ or * in it for a pattern
            return pl.read_parquet(file, columns=list(columns))
    except (OSError, pl.exceptions.PolarsError):
        raise _damaged(path) from None
