"""One pass over a series of games that serves many tallies. Each column is decoded once, and batches go to threads."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import joblib
import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.logs import Logs

MOST_THREADS = 3
"""Each thread needs up to 150 MB for its batch, and a whole command must stay under 1 GB."""
WEIGHT = 2
"""A game counts this many times towards the size of a batch, since it has some fifty rows of cards."""
FEW_NAMES = 8
"""Text is compared with up to so many names one by one, which is quicker than looking it up."""
UNKNOWN = -1

Columns = Mapping[str, Sequence[str]]
"""These are the names of some columns, by table."""


class Batch:
    """The rows of some whole deals, in the order of play. In each of its arrays, the last axis is that of the games."""

    def __init__(self, logs: Logs, names: Sequence[str], columns: Columns) -> None:
        self.rows = {table: logs.read(table, names, own).rechunk() for table, own in columns.items() if own}
        self.games, self.deals = (self.rows["games"][name].to_numpy() for name in ("game", "deal"))
        self.deal_starts = np.flatnonzero(np.diff(self.deals, prepend=-1))
        """This gives the index of each deal's first game."""
        self._known: dict[object, NDArray[Any]] = {}

    def by_game(self, column: str) -> NDArray[Any]:
        """Return a column of `games`. One of lists has their items on its first axis."""
        return self._once(("games", column), lambda: self._games_last(self.rows["games"][column], ()))

    def by_seat(self, column: str) -> NDArray[Any]:
        """Return a column of `players`, with the seats on its first axis and the items of any lists on the second."""
        rows = self.rows["players"]
        return self._once(("players", column), lambda: self._games_last(rows[column], (len(rows) // len(self.games),)))

    def codes(self, table: str, column: str, names: Sequence[str]) -> NDArray[Any]:
        """Return, for each row of a table, the index of its text among these names, or UNKNOWN."""
        return self._once((table, column, *names), lambda: codes_of(self.rows[table][column], names))

    def strategies(self, names: Sequence[str]) -> NDArray[Any]:
        """Return the index of each seat's strategy, by seat and game. A single strategy's column is never read."""
        if len(names) == 1:
            return np.zeros((len(self.rows["players"]) // len(self.games), len(self.games)), np.int16)
        return self.codes("players", "strategy", names).reshape(len(self.games), -1).T

    def card_games(self) -> NDArray[Any]:
        """Return the index of the game of each row of `cards`."""

        def find() -> NDArray[Any]:
            starts = np.searchsorted(games := self.rows["cards"]["game"].to_numpy(), self.games)
            return np.arange(len(starts)).repeat(np.diff(starts, append=len(games)))

        return self._once("card games", find)

    def _games_last(self, column: pl.Series, seats: tuple[int, ...]) -> NDArray[Any]:
        is_list = column.dtype.is_nested()
        values = (column.explode() if is_list else column).to_numpy()
        by_game = values.reshape(len(self.games), *seats, *([-1] if is_list else []))
        return np.moveaxis(by_game, 0, -1).astype(np.float64, order="C")

    def _once(self, key: object, find: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        if key not in self._known:
            self._known[key] = find()
        return self._known[key]


def strategy_column(names: Sequence[str]) -> list[str]:
    """Return the columns of `players` that `Batch.strategies` needs."""
    return ["strategy"] if len(names) > 1 else []


def codes_of(texts: pl.Series, names: Sequence[str]) -> NDArray[Any]:
    """Return the index of each text among these names, which must all differ, or UNKNOWN."""
    if len(names) > FEW_NAMES:
        codes = texts.cast(pl.Enum(names), strict=False).to_physical().cast(pl.Int32)
        return (codes.fill_null(UNKNOWN) if codes.has_nulls() else codes).to_numpy()
    codes = pl.Series([UNKNOWN], dtype=pl.Int8).new_from_index(0, len(texts))
    for code, name in enumerate(names):
        codes = pl.Series([code], dtype=pl.Int8).new_from_index(0, len(texts)).zip_with(texts == name, codes)
    return codes.to_numpy()


class Tally(NamedTuple):
    """An analysis that keeps only sums. It is given every batch of its logs, and is then asked for its tables."""

    logs: Logs
    columns: Columns
    add: Callable[[Batch], None]
    """Several threads call this at once, with the batches in any order."""
    tables: Callable[[], dict[str, pl.DataFrame]]

    def alone(self) -> dict[str, pl.DataFrame]:
        """Read the logs for this tally only, and return its tables."""
        read_for([self])
        return self.tables()


def read_for(tallies: Sequence[Tally]) -> None:
    """Give every tally its batches. Tallies of the same logs share one pass over them."""
    for logs in {id(tally.logs): tally.logs for tally in tallies}.values():
        _read(logs, [tally for tally in tallies if tally.logs is logs])


def _read(logs: Logs, tallies: Sequence[Tally]) -> None:
    columns = all_columns([{"games": ["game", "deal"]}, *(tally.columns for tally in tallies)])
    batches = list(logs.batches(WEIGHT))

    def add(names: list[str]) -> None:
        batch = Batch(logs, names, columns)
        for tally in tallies:
            tally.add(batch)

    threads = max(1, min(MOST_THREADS, joblib.cpu_count(), len(batches)))
    joblib.Parallel(threads, backend="threading", batch_size=1)(map(joblib.delayed(add), batches))


def all_columns(wanted: Iterable[Columns]) -> Columns:
    """Return the columns that any of these name, each once."""
    union: dict[str, dict[str, None]] = {}
    for columns in wanted:
        for table, names in columns.items():
            union.setdefault(table, {}).update(dict.fromkeys(names))
    return {table: list(names) for table, names in union.items()}
