"""Reading the files of a run folder, and its logs a batch of whole deals at a time."""

import copy
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import polars as pl

from analysis.format.checksums import checksum_holds
from analysis.format.shapes import Shape, fits
from analysis.format.shell import quoted

FORMAT_VERSION = 5
FIRST_FORMAT = 4
"""The format of the first release."""
BATCH_GAMES = 8_000
STUDY_FILE = "study.json"
CURE = "Restore it, or play the run again."
RESUME = "run the same command again with --out {run} --resume"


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

    def only(self, names: Sequence[str]) -> Self:
        """The same logs, cut down to these chunks."""
        part = copy.copy(self)
        part.chunks = {name: self.chunks[name] for name in names}
        return part

    def read(self, table: str, names: Sequence[str], columns: Sequence[str]) -> pl.DataFrame:
        return pl.concat([read_parquet(self.path / table / name, columns) for name in names])

    def players(self, *columns: str) -> Iterator[pl.DataFrame]:
        for names in self.batches():
            yield self.read("players", names, ["deal", *columns])


def study_folder(run: Path, name: str) -> Path:
    return run / "studies" / name


def find_chunks(folder: Path, played: int, prefix: str = "", table: str = "games") -> dict[str, range]:
    """The chunks whose names start with the prefix. They must hold the games that are on record as played."""
    chunks = _listed(folder / table, prefix)
    if sum(map(len, chunks.values())) < played:
        gaps = {0, *(chunk.stop for chunk in chunks.values())} - {chunk.start for chunk in chunks.values()}
        for name, games in _listed(folder / "players", prefix).items():
            if games.start in gaps:
                raise damaged(folder / table / name)
        lost = (
            f"the file that starts at game {min(gaps, default=0):,} is missing ({prefix}{min(gaps, default=0):010}-*)"
        )
        raise RunError(f"{folder / table}: {lost}. {log_cure(folder / table)}")
    return chunks


def _listed(folder: Path, prefix: str) -> dict[str, range]:
    pattern = re.compile(rf"{re.escape(prefix)}([0-9]{{1,18}})-([0-9]{{1,18}})\.parquet")
    try:
        names = [pattern.fullmatch(name) for name in sorted(file.name for file in folder.iterdir())]
    except OSError:
        return {}
    return {name[0]: range(int(name[1]), int(name[2]) + 1) for name in names if name}


def damaged(path: Path) -> RunError:
    cure = log_cure(path) if path.suffix == ".parquet" else CURE
    return RunError(f"{path}: this file is {'damaged' if os.path.lexists(path) else 'missing'}. {cure}")


def log_cure(place: Path) -> str:
    return f"Restore it, or {resume_words(place)}."


def resume_words(place: Path) -> str:
    """For a run, or anything in it. A side of a comparison is resumed with the whole."""
    run = next((each for each in (place, *place.parents) if (each / "run.json").is_file()), place)
    if run.parent.parent.name == "studies":
        run = run.parents[2]
    return RESUME.format(run=quoted(run))


def read_json(path: Path, keys: Sequence[str]) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        if content.get("format_version", 0) > FORMAT_VERSION:
            raise RunError(
                f"{path}: the run is in format {content['format_version']}, and this version of Parkbench reads up to "
                f"format {FORMAT_VERSION}. Upgrade Parkbench."
            )
        if content.get("format_version", FIRST_FORMAT) < FIRST_FORMAT:
            raise RunError(f"{path}: no release of Parkbench wrote format {content['format_version']}. {CURE}")
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        raise damaged(path) from None
    if not set(keys) <= set(content):
        raise damaged(path)
    return content


def read_shaped(path: Path, shape: Shape) -> dict[str, Any]:
    content = read_json(path, ())
    if not fits(content, shape):
        raise damaged(path)
    return content


def read_log(path: Path) -> bytes:
    """Return the bytes of a log file, once its checksum has shown it to be whole."""
    try:
        content = path.read_bytes()
    except OSError:
        raise damaged(path) from None
    if not checksum_holds(content, path):
        raise damaged(path)
    return content


def read_parquet(path: Path, columns: Sequence[str] | None = None) -> pl.DataFrame:
    try:
        return pl.read_parquet(read_log(path), columns=None if columns is None else list(columns))
    except pl.exceptions.PolarsError:
        raise damaged(path) from None
