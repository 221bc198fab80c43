"""Reading the files of a run folder, and its logs a batch of whole deals at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

FORMAT_VERSION = 4
BATCH_GAMES = 8_000
STUDY_FILE = "study.json"
CURE = "Restore it, or play the run again."


class RunError(Exception):
    """A run folder that cannot be used. The message names the file and the cure."""


class Logs:
    def __init__(self, path: Path, chunks: dict[str, range]) -> None:
        """`chunks` gives the games in each file, by the name that it has in every table."""
        self.path, self.chunks = path, chunks
        self.games = sum(map(len, chunks.values()))

    def batches(self, weight: int = 1) -> Iterator[list[str]]:
        """Groups of chunk names. No deal spans two chunks, so sums over deals add up across them.

        A game with far more rows than usual can weigh as several.
        """
        names: list[str] = []
        games = 0
        for name, chunk in self.chunks.items():
            names.append(name)
            games += len(chunk) * weight
            if games >= BATCH_GAMES:
                yield names
                names, games = [], 0
        if names:
            yield names

    def read(self, table: str, names: Sequence[str], columns: Sequence[str]) -> pl.DataFrame:
        return pl.concat([read_parquet(self.path / table / name, columns) for name in names])

    def players(self, *columns: str) -> Iterator[pl.DataFrame]:
        for names in self.batches():
            yield self.read("players", names, ["deal", *columns])


def study_folder(run: Path, name: str) -> Path:
    return run / "studies" / name


def find_chunks(folder: Path, played: int, prefix: str = "", table: str = "games") -> dict[str, range]:
    """The chunks whose names start with the prefix. They must hold the games that are on record as played."""
    pattern = re.compile(rf"{prefix}(\d+)-(\d+)\.parquet")
    names = (pattern.fullmatch(file.name) for file in sorted(folder.glob(f"{table}/{prefix}*.parquet")))
    chunks = {name[0]: range(int(name[1]), int(name[2]) + 1) for name in names if name}
    if sum(map(len, chunks.values())) < played:
        gap = min({0, *(chunk.stop for chunk in chunks.values())} - {chunk.start for chunk in chunks.values()})
        raise RunError(
            f"{folder / table}: the file that starts at game {gap:,} is missing ({prefix}{gap:010}-*). {CURE}"
        )
    return chunks


def damaged(path: Path) -> RunError:
    return RunError(f"{path}: this file is {'damaged' if path.exists() else 'missing'}. {CURE}")


def read_json(path: Path, keys: Sequence[str]) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        if content.get("format_version", 0) > FORMAT_VERSION:
            raise RunError(
                f"{path}: the run is in format {content['format_version']}, and this version of Parkbench reads up to "
                f"format {FORMAT_VERSION}. Upgrade Parkbench."
            )
    except (OSError, ValueError, TypeError, AttributeError):
        raise damaged(path) from None
    if not set(keys) <= set(content):
        raise damaged(path)
    return content


def read_parquet(path: Path, columns: Sequence[str] | None = None) -> pl.DataFrame:
    try:
        with path.open("rb") as file:  # given a path, polars would take any [ or * in it for a pattern
            return pl.read_parquet(file, columns=None if columns is None else list(columns))
    except (OSError, pl.exceptions.PolarsError):
        raise damaged(path) from None
