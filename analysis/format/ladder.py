"""The ladder in a run folder: its study.json, and the logs of its rungs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

import polars as pl
from pydantic import model_validator

from analysis.format.layout import LADDER, STUDY_FILE, study_folder
from analysis.format.models import Count, Model, NonEmpty, Number, Progress
from analysis.format.series import (
    Manifest,
    MatchListLogs,
    Series,
    SeriesLogs,
    match_series,
    read_together,
)

STRATEGY_SCHEMA = {"strategy": pl.String, "family": pl.String, "rollouts": pl.Int64, "seconds_per_decision": pl.Float64}


class Timing(Model):
    """The processor time that a strategy took over a number of decisions."""

    seconds: Number
    decisions: Count


class StrategyEntry(Model):
    """A strategy on the ladder. Searches of one `family` differ only in their number of rollouts."""

    strategy: str
    family: str | None
    rollouts: Count | None
    timing: Timing | None

    @property
    def seconds_per_decision(self) -> float | None:
        """Return the mean time of a decision, or None if the strategy has not been timed."""
        return self.timing.seconds / self.timing.decisions if self.timing and self.timing.decisions else None


class RungEntry(Progress):
    """A match of one challenger against an opponent that holds all the other seats. Solo has no opponent."""

    challenger: str
    opponent: str | None


class LadderManifest(Manifest):
    """The content of the ladder's study.json."""

    strategies: NonEmpty[list[StrategyEntry]]
    rungs: NonEmpty[list[RungEntry]]

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        names = {None, *(entry.strategy for entry in self.strategies)}
        if not all({rung.challenger, rung.opponent} <= names for rung in self.rungs):
            raise ValueError("a rung names a strategy that is not listed")
        return self

    def series(self, folder: Path) -> list[Series]:
        return [
            match_series(LADDER, folder, number, rung, " against ".join(filter(None, (rung.challenger, rung.opponent))))
            for number, rung in enumerate(self.rungs)
        ]


class RungLogs(SeriesLogs):
    """The logs of one rung."""

    def __init__(self, series: Series, entry: RungEntry) -> None:
        super().__init__(series)
        self.challenger, self.opponent = entry.challenger, entry.opponent


class LadderLogs(MatchListLogs):
    """A saved ladder. `rungs` and `strategies` hold only those with games, so a partial ladder is a smaller one."""

    def __init__(self, run: Path) -> None:
        folder = study_folder(run, LADDER)
        manifest = LadderManifest.read(folder / STUDY_FILE)
        rungs = list(map(RungLogs, manifest.series(folder), manifest.rungs))
        super().__init__(folder, rungs)
        self.rungs = [rung for rung in rungs if rung.chunks]
        entries = {entry.strategy: entry for entry in manifest.strategies}
        self.strategies = [name for name in entries if self.games_of(name)]
        self.unplayed = [name for name in entries if name not in self.strategies]
        rows = [{key: getattr(entries[name], key) for key in STRATEGY_SCHEMA} for name in self.strategies]
        self.described = pl.DataFrame(rows, STRATEGY_SCHEMA)

    def games_of(self, strategy: str) -> int:
        """Return the number of games in which a strategy played."""
        return sum(rung.games for rung in self.rungs if strategy in (rung.challenger, rung.opponent))

    def side_by_side(self, *columns: str) -> Iterator[pl.DataFrame]:
        """Yield rows of `players`, in batches that hold the same deals from every rung."""
        return read_together(self.rungs, *columns)
