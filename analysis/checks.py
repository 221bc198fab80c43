"""Finding a missing or damaged log before any figure is worked out, whether or not that figure needs the file."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import polars as pl

from analysis.logs import Logs, RunError, damaged, log_cure, read_log, read_parquet

FRESH_DEALS = 10**12
"""A trial's deals are the numbers in its files' names, plus some multiple of this."""


def log_tables(with_moves: bool, with_cards: bool = True) -> list[str]:
    """Those that a series of whole games keeps. A probe keeps no cards."""
    return ["games", "players", *(["cards"] if with_cards else []), *(["moves"] if with_moves else [])]


def check_logs(logs: Logs, tables: Sequence[str], names: Iterable[str] | None = None) -> None:
    """Of one series of games: all its chunks, or those named."""
    for (name, games), (next_name, next_games) in pairwise(logs.chunks.items()):
        if next_games.start < games.stop:
            folder = logs.path / tables[0]
            raise RunError(
                f"{folder}: {name} and {next_name} both hold game {next_games.start:,}. Delete the one that was "
                f"copied in, from every table. If that leaves games missing: {log_cure(folder)}"
            )
    for name in logs.chunks if names is None else names:
        for table in tables:
            check_file(logs.path / table / name, logs.chunks[name])


def check_file(path: Path, games: range) -> None:
    """A file without a seal is read whole, and must have the rows of the games that it is named for."""
    _, is_sealed = read_log(path)
    if is_sealed:
        return
    try:
        is_sound = bool(games) and _has_rows_of(path, games)
    except pl.exceptions.PolarsError:
        is_sound = False
    if not is_sound:
        raise damaged(path)


def _has_rows_of(path: Path, games: range) -> bool:
    rows, table = read_parquet(path), path.parent.name
    if table == "forks":  # a game may have no position to fork
        return bool((rows["deal"] % FRESH_DEALS).is_between(games[0], games[-1]).all())
    if not rows["game"].dtype.is_integer() or rows["game"].has_nulls():
        return False
    counts = rows.group_by("game").len().sort("game")
    if table == "moves":
        decisions = read_parquet(path.parents[1] / "games" / path.name, ["game", "decisions"])
        return counts.rows() == decisions.filter(pl.col("decisions") > 0).sort("game").rows()
    if len(counts) != len(games) or (counts["game"][0], counts["game"][-1]) != (games[0], games[-1]):
        return False
    if table == "players":
        return _has_every_seat(rows, len(games))
    return table != "games" or len(rows) == len(games)


def _has_every_seat(players: pl.DataFrame, games: int) -> bool:
    """Where there are several, they share one win a game."""
    seats = players["seat"].n_unique()
    if len(players) != games * seats or any(players[name].has_nulls() for name in ("deal", "seat", "score", "win")):
        return False
    return seats == 1 or bool(abs(players["win"].cast(pl.Float64).to_numpy().sum() - games) < 1e-6)
