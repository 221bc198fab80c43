"""Series of games, and finding their chunks on disk.

A series is a set of games that are numbered from 0: the line-up's games, a rung of the ladder, a match of the probe or
the skill study, or a trial of a card study. Every manifest lists its series, which is all that replay and chunk
recovery need of it.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from analysis.format.errors import RunError, damaged, log_cure
from analysis.format.layout import FORKS_TABLE, GAMES_TABLE, HEAD_STARTS, LADDER, PROBE, SKILL, parse_chunk_name
from analysis.format.logs import ByDeal, Logs
from analysis.format.models import Model, Progress

MATCH_NOUNS = {LADDER: "rung", PROBE: "match", SKILL: "match"}
"""These studies play a numbered list of matches. The word names one in files, log columns and options."""
MATCH_STUDIES = {LADDER: "ladder", PROBE: "probe", SKILL: "skill study"}
"""A message calls them by these names."""


@dataclass(frozen=True)
class Series:
    """What a manifest says of one series, and where its files are."""

    study: str | None
    """This is None for the line-up."""
    folder: Path
    played: int
    """This many games are on record. After a kill, the files may hold more."""
    planned: int = 0
    prefix: str = ""
    """The names of the series' files start with this."""
    table: str = GAMES_TABLE
    """This table lists the complete chunks."""
    number: int = 0
    who: str = ""
    """This names the strategies of a match, as `sim replay` lists them."""
    replays: int = 1
    """Each deal is played this many times in each rotation."""

    @property
    def title(self) -> str:
        """Return the words that name the series in a message."""
        if self.study in MATCH_NOUNS:
            return f"{MATCH_NOUNS[self.study]} {self.number} of the {MATCH_STUDIES[self.study]}"
        if self.study == HEAD_STARTS:
            return "the search for head starts"
        return "the card study" if self.study else "the line-up"

    @property
    def games(self) -> int:
        """Return the number of games that were saved, whether or not the manifest has caught up with them."""
        return max(self.played, sum(map(len, self._listed_in(self.table).values())))

    def chunks(self) -> dict[str, range]:
        """Return the games in each chunk, by its name. Raise RunError if games that are on record are missing."""
        chunks = self._listed_in(self.table)
        if sum(map(len, chunks.values())) >= self.played:
            return chunks
        folder = self.folder / self.table
        gaps = {0, *(chunk.stop for chunk in chunks.values())} - {chunk.start for chunk in chunks.values()}
        for name, games in self._listed_in("players").items():
            if games.start in gaps:
                raise damaged(folder / name)
        first = min(gaps, default=0)
        lost = f"the file that starts at game {first:,} is missing ({self.prefix}{first:010}-*)"
        raise RunError(f"{folder}: {lost}. {log_cure(folder)}")

    def tables(self, with_moves: bool) -> list[str]:
        """Return the tables in which each chunk has a file."""
        return [FORKS_TABLE] if self.table == FORKS_TABLE else game_tables(self.study, with_moves)

    def _listed_in(self, table: str) -> dict[str, range]:
        try:
            names = sorted(file.name for file in (self.folder / table).iterdir())
        except OSError:
            return {}
        return {name: chunk[1] for name in names if (chunk := parse_chunk_name(name)) and chunk[0] == self.prefix}


class Manifest(Model):
    """A run.json or a study.json."""

    @abstractmethod
    def series(self, folder: Path) -> list[Series]:
        """Return every series of games that the file records. `folder` is the one that holds the file."""


class SeriesLogs(Logs):
    """The logs of one series."""

    def __init__(self, series: Series) -> None:
        super().__init__(series.folder, series.chunks())
        self.series, self.number, self.planned = series, series.number, series.planned


class MatchListLogs(Logs):
    """The logs of all the matches of a study together."""

    def __init__(self, folder: Path, matches: Sequence[SeriesLogs]) -> None:
        super().__init__(folder, {name: games for match in matches for name, games in match.chunks.items()})
        self.planned = sum(match.planned for match in matches)


def read_together(matches: Sequence[Logs], *columns: str) -> Iterator[pl.DataFrame]:
    """Yield rows of `players`, in batches that hold the same deals from every match that played them.

    The matches must have as many games to a deal. The batches follow the chunks of the longest match.
    """
    played, wanted = [ByDeal(match) for match in matches], list(dict.fromkeys(["game", "deal", *columns]))
    longest = matches[max(range(len(matches)), key=lambda index: played[index].stop)]
    games, last_deal = range(0), -1
    for names in longest.batches():
        games = range(games.stop, longest.chunks[names[-1]].stop)
        parts = (match.around(games) for match in played)
        rows = pl.concat(part.read("players", list(part.chunks), wanted) for part in parts if part.chunks)
        first_deal, last_deal = last_deal + 1, rows.filter(pl.col("game") < games.stop).select(pl.max("deal")).item()
        yield rows.filter(pl.col("deal").is_between(first_deal, last_deal))


def match_series(study: str, folder: Path, number: int, entry: Progress, who: str, replays: int = 1) -> Series:
    """Return the series of a ladder's rung or another study's match."""
    prefix = match_prefix(study, number)
    return Series(study, folder, entry.played, entry.planned, prefix, GAMES_TABLE, number, who, replays)


def match_prefix(study: str, number: int) -> str:
    """Return the start of the names of the files of a ladder's rung or another study's match."""
    return f"{MATCH_NOUNS[study]}{number:03}-"


def game_tables(study: str | None, with_moves: bool) -> list[str]:
    """Return the tables that a study, or the line-up, keeps of whole games. Some studies keep no cards."""
    if study == HEAD_STARTS:
        return [GAMES_TABLE, "players"]
    return [GAMES_TABLE, "players", *([] if study in (PROBE, SKILL) else ["cards"]), *(["moves"] if with_moves else [])]
