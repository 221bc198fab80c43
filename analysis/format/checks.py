"""Finding a missing or damaged log before any figure is worked out, whether or not that figure needs the file."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from analysis.format.logs import Logs, RunError, log_cure, read_log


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
            read_log(logs.path / table / name)
