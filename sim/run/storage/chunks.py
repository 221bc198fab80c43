"""Listing the chunks in a folder, and working out which games are still to play.

A chunk is a range of games that are saved together, as a file of the same name in each log table.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import polars as pl

from analysis.format.checksums import checksum_holds
from analysis.format.layout import LOG_TABLES, parse_chunk_name

Frames = dict[str, pl.DataFrame]
"""These are the rows of a chunk, by table. Their text may be held as enums."""


class Chunk(NamedTuple):
    """A chunk of which at least one file is on disk."""

    name: str
    prefix: str
    """This names the series that it belongs to."""
    games: range
    tables: list[str]
    """These tables have its file."""


def chunks_in(folder: Path, prefixes: Collection[str] = ()) -> list[Chunk]:
    """Return the chunks of a run's line-up or of one study, in order.

    A prefix counts if it is one of those given, or if a file was written with it. Any other is of a user's copy.
    """
    found: dict[str, Chunk] = {}
    known = set(prefixes)
    for table in LOG_TABLES:
        for file in (folder / table).glob("*.parquet"):
            if parsed := parse_chunk_name(file.name):
                chunk = found.setdefault(file.name, Chunk(file.name, *parsed, []))
                chunk.tables.append(table)
                if chunk.prefix not in known and has_checksum(file):
                    known.add(chunk.prefix)
    return [found[name] for name in sorted(found) if found[name].prefix in known]


def has_checksum(path: Path) -> bool:
    """Return whether the file's checksum shows that Parkbench wrote it, as it is and under this name."""
    with suppress(OSError):
        return bool(checksum_holds(path.read_bytes(), path))
    return False


def missing_ranges(games: range, kept: Sequence[range]) -> Iterator[range]:
    """Yield the parts of these games that the kept ranges do not cover. Those must be in order, and not overlap."""
    start = games.start
    for index in range(bisect_right(kept, start, key=lambda other: other.stop), len(kept)):
        if kept[index].start >= games.stop:
            break
        if start < kept[index].start:
            yield range(start, kept[index].start)
        start = kept[index].stop
    if start < games.stop:
        yield range(start, games.stop)


def still_to_play(chunks: Iterable[range], kept: Sequence[range]) -> tuple[int, Iterator[range]]:
    """Return how many of the chunks' games are already kept, and the ranges that remain to be played.

    The chunks are in order, and may be too many to list.
    """
    later, count, holes = iter(chunks), 0, []
    for games in later if kept else ():
        missing = list(missing_ranges(games, kept))
        count += len(games) - sum(map(len, missing))
        holes += missing
        if games.stop >= kept[-1].stop:
            break
    return count, chain(holes, later)


def in_pieces(chunks: Iterable[range], step: int, most: Callable[[], float]) -> Iterator[range]:
    """Cut chunks at multiples of `step`, into pieces of at most `most()` games. It is called anew for each piece."""
    for games in chunks:
        while games:
            size = step * max(1, int(most() / step))
            yield games[:size]
            games = games[size:]
