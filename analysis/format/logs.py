"""Reading a run's logs, a batch of whole deals at a time, or several series side by side in windows of deals."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Generic, Self, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.checksums import checksum_holds
from analysis.format.errors import RunError, damaged, log_cure

BATCH_GAMES = 8_000
"""About this many games are read into memory at a time."""
L = TypeVar("L", bound="Logs")


class Logs:
    """Some chunks of games in one folder. `chunks` gives the games in each, by the name of its files."""

    def __init__(self, path: Path, chunks: dict[str, range]) -> None:
        self.path, self.chunks = path, chunks
        self.games = sum(map(len, chunks.values()))

    def batches(self, weight: int = 1) -> Iterator[list[str]]:
        """Yield groups of chunk names. No deal spans two chunks, so sums over deals add up across the groups.

        Each game counts as `weight` games, for tables that have far more rows than usual.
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
        """Return the same logs, cut down to these chunks."""
        part = copy.copy(self)
        part.chunks = {name: self.chunks[name] for name in names}
        return part

    def read(self, table: str, names: Sequence[str], columns: Sequence[str]) -> pl.DataFrame:
        """Return these columns of a table, from the named chunks."""
        return pl.concat([read_parquet(self.path / table / name, columns) for name in names])

    def players(self, *columns: str) -> Iterator[pl.DataFrame]:
        """Yield the deal and these columns of the `players` table, a batch at a time."""
        for names in self.batches():
            yield self.read("players", names, ["deal", *columns])


def check_logs(logs: Logs, tables: Sequence[str], names: Iterable[str] | None = None) -> None:
    """Raise RunError if two chunks of a series overlap, or if a file of the named chunks (or of any) is not whole."""
    for (name, games), (next_name, next_games) in pairwise(logs.chunks.items()):
        if next_games.start < games.stop:
            folder = logs.path / tables[0]
            raise RunError(
                f"{folder}: {name} and {next_name} both hold game {next_games.start:,}. Delete the one that was "
                f"copied in, from every table. If that leaves games missing: {log_cure(folder)}"
            )
    for name in logs.chunks if names is None else names:
        for table in tables:
            read_log(logs.path / table / name)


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
    """Return the rows of a log file, or raise a RunError that names it."""
    try:
        return pl.read_parquet(read_log(path), columns=None if columns is None else list(columns))
    except pl.exceptions.PolarsError:
        raise damaged(path) from None


class ByDeal(Generic[L]):
    """Finds a series' chunks by the numbers of their deals, since two series cut their chunks at different places."""

    def __init__(self, logs: L, rotations: int = 1) -> None:
        self._logs, self._names = logs, list(logs.chunks)
        self._starts = [games.start // rotations for games in logs.chunks.values()]
        self._stops = [games.stop // rotations for games in logs.chunks.values()]
        self.stop = max(self._stops, default=0)

    def around(self, deals: range) -> L:
        """Return the logs, cut down to the chunks that hold any of these deals."""
        return self._logs.only([self._names[index] for index in self._overlap(deals)])

    def has(self, deals: range) -> NDArray[np.bool_]:
        """Return whether each of these deals was played. Stopped play can leave gaps."""
        found = np.zeros(len(deals), np.bool_)
        for index in self._overlap(deals):
            found[max(0, self._starts[index] - deals.start) : self._stops[index] - deals.start] = True
        return found

    def _overlap(self, deals: range) -> range:
        return range(bisect_right(self._stops, deals.start), bisect_left(self._starts, deals.stop))


def windows(deals: int) -> Iterator[range]:
    """Yield consecutive ranges of these deals, each small enough to read at once."""
    for start in range(0, deals, BATCH_GAMES):
        yield range(start, min(deals, start + BATCH_GAMES))
