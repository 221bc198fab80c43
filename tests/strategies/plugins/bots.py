"""Plug-ins for the tests to seat."""

import textwrap
from pathlib import Path

import polars as pl

from sim.run.storage.parquet import as_logged
from tests.support import FOUR_PLAYERS, sim, start_sim

FIRST = """\
class Bot:
    def choose(self, view, moves):
        return moves[0]
"""


class Sink:
    """Takes the place of a run folder. `on_chunk` is given the number of chunks so far."""

    kept, step = (), None

    def __init__(self, on_chunk=lambda _chunks: None):
        self.games, self._chunks, self._on_chunk = [], {}, on_chunk

    def write_chunk(self, games, frames):
        self.games += games
        self._chunks[games.start] = frames
        self._on_chunk(len(self._chunks))

    def write_progress(self, played):
        self.played = played

    @property
    def rows(self):
        chunks = [self._chunks[first] for first in sorted(self._chunks)]
        return {table: pl.concat(as_logged(chunk[table]) for chunk in chunks) for table in chunks[0]}


def save(code, path="bot.py"):
    """Returns the name of the file's class `Bot`."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(code), encoding="utf-8")
    return f"{path}:Bot"


def batch_arguments(players, *more, games=4, jobs=1, out="run"):
    line_up = ", ".join(f"'{text}'" for text in players)
    options = ["--games", games, "--jobs", jobs, "--out", out, "--no-report"]
    return ["batch", FOUR_PLAYERS, "--set", f"players=[{line_up}]", *options, *more]


def batch(*arguments, **options):
    return sim(*batch_arguments(*arguments, **options))


def start_batch(players, games, jobs=2, **options):
    return start_sim(*batch_arguments(players, games=games, jobs=jobs), **options)
