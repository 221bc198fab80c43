"""The ladder, the probe and the skill study in a run folder. Each has a study.json that lists its matches, and logs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, Self

import polars as pl
from pydantic import model_validator

from analysis.format.layout import LADDER, PROBE, SKILL, STUDY_FILE, study_folder
from analysis.format.models import Count, Model, NonEmpty, Number, Positive, Progress
from analysis.format.series import Manifest, MatchListLogs, Series, SeriesLogs, match_series, read_together

STRATEGY_SCHEMA = {"strategy": pl.String, "family": pl.String, "rollouts": pl.Int64, "seconds_per_decision": pl.Float64}
BALANCED = "balanced"
"""The tables list the probe's own strategy among the styles under this name."""
REPLAYS = 8
"""The replay match plays each deal this many times. More or fewer would split the variance less precisely."""

CASUAL, HEURISTIC = "casual", "heuristic"
"""These are the two lower levels of a skill study."""

Role = Literal["balanced", "replay", "skill", "never", "style"]
"""A role names the question that a match answers."""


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


class PlayerEntry(Model):
    """The probe's strategy with a style, or with a kind of move given up."""

    strategy: str
    summary: str


class LineUpEntry(Progress):
    """A match of one line-up."""

    line_up: NonEmpty[list[str]]


class MatchEntry(LineUpEntry):
    """One line-up of the probe."""

    role: Role


class ProbeManifest(Manifest):
    """The content of the probe's study.json."""

    strategy: str
    styles: dict[str, PlayerEntry]
    never: dict[str, PlayerEntry]
    absent: list[str]
    """These keys of `never` were not played, as the game has no such move."""
    skipped_counts: list[Positive]
    """A variant or a change ruled out these numbers of players."""
    matches: NonEmpty[list[MatchEntry]]

    @model_validator(mode="after")
    def _check_absent(self) -> Self:
        if not set(self.absent) <= set(self.never):
            raise ValueError("an absent kind of move is not listed")
        return self

    def series(self, folder: Path) -> list[Series]:
        found = []
        for number, match in enumerate(self.matches):
            who = f"{' against '.join(dict.fromkeys(match.line_up))} ({match.role}, {len(match.line_up)} seated)"
            found.append(match_series(PROBE, folder, number, match, who, REPLAYS if match.role == "replay" else 1))
        return found


class MatchLogs(SeriesLogs):
    """The logs of one match of the probe."""

    def __init__(self, series: Series, entry: MatchEntry) -> None:
        super().__init__(series)
        self.role, self.line_up = entry.role, entry.line_up


class ProbeLogs(MatchListLogs):
    """A saved probe. `matches` holds all that were planned, with or without games."""

    def __init__(self, run: Path) -> None:
        folder = study_folder(run, PROBE)
        manifest = ProbeManifest.read(folder / STUDY_FILE)
        self.matches = list(map(MatchLogs, manifest.series(folder), manifest.matches))
        super().__init__(folder, self.matches)
        self.strategy, self.styles, self.skipped_counts = manifest.strategy, manifest.styles, manifest.skipped_counts
        self.never = {kind: player for kind, player in manifest.never.items() if kind not in manifest.absent}
        self.absent = [manifest.never[kind] for kind in manifest.absent]

    def with_role(self, role: Role) -> list[MatchLogs]:
        """Return the matches that have this role."""
        return [match for match in self.matches if match.role == role]

    @property
    def player_counts(self) -> list[int]:
        """Return the numbers of players at which the styles were to meet."""
        return sorted({len(match.line_up) for match in self.with_role("style")})


class SkillManifest(Manifest):
    """The content of the skill study's study.json."""

    levels: list[str]
    """These are `casual`, `heuristic` and the strongest, in that order. One that fills the line-up has no match."""
    matches: NonEmpty[list[LineUpEntry]]

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        if len(set(self.levels)) != 3 or not all(set(match.line_up) <= set(self.levels) for match in self.matches):
            raise ValueError("the matches are not those of three levels")
        return self

    def series(self, folder: Path) -> list[Series]:
        return [
            match_series(SKILL, folder, number, match, " against ".join(dict.fromkeys(match.line_up)))
            for number, match in enumerate(self.matches)
        ]


class SkillLogs(MatchListLogs):
    """A saved skill study, which takes the games of a level without a match from the run's `line_up`."""

    def __init__(self, run: Path, line_up: SeriesLogs) -> None:
        folder = study_folder(run, SKILL)
        manifest = SkillManifest.read(folder / STUDY_FILE)
        self.matches = list(map(SeriesLogs, manifest.series(folder)))
        super().__init__(folder, self.matches)
        self.heuristic, self.strongest = manifest.levels[-2:]
        seated = {frozenset(entry.line_up): logs for entry, logs in zip(manifest.matches, self.matches, strict=True)}
        levels = {name: seated.get(frozenset([name]), line_up) for name in manifest.levels}
        self.played_levels = {name: logs for name, logs in levels.items() if logs.games}
        """The games of each level that has any, the weakest first."""
        self.lead = next((logs for names, logs in seated.items() if len(names) > 1 and logs.games), None)
        """The games of one seat of the strongest level against a table of the heuristic."""


def side_by_side(matches: Sequence[MatchLogs], *columns: str) -> Iterator[pl.DataFrame]:
    """Yield rows of `players` in batches of the deals that all matches played. All need as many games to a deal."""
    for rows in read_together(matches, "match", *columns):
        if len(shared := rows.filter(pl.col("match").n_unique().over("deal") == len(matches))):
            yield shared
