"""The ladder in a run folder: its strategies, its rungs and their logs."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.logs import STUDY_FILE, Logs, damaged, find_chunks, read_shaped, study_folder
from analysis.format.shapes import PROGRESS, count, number, some
from analysis.format.windows import ByDeal, windows

NAME = "ladder"
STRATEGY_SCHEMA = {"strategy": pl.String, "family": pl.String, "rollouts": pl.Int64, "seconds_per_decision": pl.Float64}
_TIMING = {"seconds": number, "decisions": count}
SHAPE = {
    "strategies": some(
        [{"strategy": str, "family": (None, str), "rollouts": (None, count), "timing": (None, _TIMING)}]
    ),
    "rungs": some([{"challenger": str, "opponent": (None, str), **PROGRESS}]),
}


def prefix_of(rung: int) -> str:
    """Of the names of a rung's files."""
    return f"rung{rung:03}-"


@dataclass(frozen=True)
class Rung:
    number: int
    challenger: str
    opponent: str | None
    logs: Logs

    @property
    def games(self) -> int:
        return self.logs.games


class LadderLogs(Logs):
    def __init__(self, run: Path) -> None:
        """`rungs` and `strategies` hold only those with games, so a partial ladder is a smaller one."""
        path = study_folder(run, NAME)
        study = read_shaped(path / STUDY_FILE, SHAPE)
        rows = {entry["strategy"]: _described(entry) for entry in study["strategies"]}
        self.planned: int = sum(rung["planned"] for rung in study["rungs"])
        self.rungs: list[Rung] = []
        for place, rung in enumerate(study["rungs"]):
            if not {rung["challenger"], rung["opponent"]} <= {*rows, None}:
                raise damaged(path / STUDY_FILE)
            if chunks := find_chunks(path, rung["played"], prefix_of(place)):
                self.rungs.append(Rung(place, rung["challenger"], rung["opponent"], Logs(path, chunks)))
        self.strategies: list[str] = [name for name in rows if self.games_of(name)]
        self.unplayed: list[str] = [name for name in rows if name not in self.strategies]
        self.described = pl.DataFrame([rows[name] for name in self.strategies], STRATEGY_SCHEMA)
        super().__init__(path, {name: games for rung in self.rungs for name, games in rung.logs.chunks.items()})

    def games_of(self, strategy: str) -> int:
        return sum(rung.games for rung in self.rungs if strategy in (rung.challenger, rung.opponent))

    def side_by_side(self, *columns: str) -> Iterator[pl.DataFrame]:
        """Rows of `players`, in batches that hold the same game numbers from every rung."""
        rungs = [ByDeal(rung.logs) for rung in self.rungs]
        for games in windows(max(rung.stop for rung in rungs)):
            if names := [name for rung in rungs for name in rung.around(games).chunks]:
                rows = self.read("players", names, ["game", *columns])
                yield rows.filter(pl.col("game").is_between(games.start, games.stop, "left"))


def _described(entry: dict[str, Any]) -> dict[str, Any]:
    timing = entry["timing"]
    seconds = timing["seconds"] / timing["decisions"] if timing and timing["decisions"] else None
    return {key: entry[key] for key in ("strategy", "family", "rollouts")} | {"seconds_per_decision": seconds}
