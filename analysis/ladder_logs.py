"""The ladder in a run folder: its strategies, its rungs and their logs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from analysis import logs
from analysis.logs import STUDY_FILE, Logs, damaged, find_chunks, read_json, study_folder

NAME = "ladder"
STRATEGY_SCHEMA = {"strategy": pl.String, "family": pl.String, "rollouts": pl.Int64, "seconds_per_decision": pl.Float64}


def prefix_of(rung: int) -> str:
    """Of the names of a rung's files."""
    return f"rung{rung:03}-"


@dataclass(frozen=True)
class Rung:
    number: int
    challenger: str
    opponent: str | None
    games: int


class LadderLogs(Logs):
    def __init__(self, run: Path) -> None:
        """`rungs` and `strategies` hold only those with games, so a partial ladder is a smaller one."""
        path = study_folder(run, NAME)
        study = read_json(path / STUDY_FILE, ("strategies", "rungs"))
        try:
            chunks = [find_chunks(path, rung["played"], prefix_of(n)) for n, rung in enumerate(study["rungs"])]
            self.planned: int = sum(rung["planned"] for rung in study["rungs"])
            self.rungs = [
                Rung(number, rung["challenger"], rung["opponent"], sum(map(len, own.values())))
                for number, (rung, own) in enumerate(zip(study["rungs"], chunks, strict=True))
                if own
            ]
            rows = {entry["strategy"]: _described(entry) for entry in study["strategies"]}
            self.strategies: list[str] = [name for name in rows if self.games_of(name)]
            self.unplayed: list[str] = [name for name in rows if name not in self.strategies]
            self.described = pl.DataFrame([rows[name] for name in self.strategies], STRATEGY_SCHEMA)
        except (KeyError, TypeError, pl.exceptions.PolarsError):
            raise damaged(path / STUDY_FILE) from None
        super().__init__(path, {name: games for own in chunks for name, games in own.items()})

    def games_of(self, strategy: str) -> int:
        return sum(rung.games for rung in self.rungs if strategy in (rung.challenger, rung.opponent))

    def side_by_side(self, *columns: str) -> Iterator[pl.DataFrame]:
        """Rows of `players`, in batches that hold the same game numbers from every rung."""
        step = logs.BATCH_GAMES
        for first in range(0, max(games.stop for games in self.chunks.values()), step):
            if names := [
                name for name, games in self.chunks.items() if first - len(games) < games.start < first + step
            ]:
                rows = self.read("players", names, ["game", *columns])
                yield rows.filter(pl.col("game").is_between(first, first + step - 1))


def _described(entry: dict[str, Any]) -> dict[str, Any]:
    timing = entry["timing"]
    seconds = timing["seconds"] / timing["decisions"] if timing and timing["decisions"] else None
    return {key: entry[key] for key in ("strategy", "family", "rollouts")} | {"seconds_per_decision": seconds}
