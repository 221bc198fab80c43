"""One strategy against another, over the matches in which they met. In solo, each plays the same deals alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.format.matches import MatchLogs, ProbeLogs, Role, side_by_side
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, widen

TOLERANCE = 0.03
"""A change in one player's win rate that is too small to matter."""
RESULTS = {"contest": pl.Int64, "deal": pl.Int64, "win": pl.Float64, "lead": pl.Float64}
EXAMPLE = dict.fromkeys(("example_match", "example_game", "example_score", "example_rival_score"), pl.Int64)
ENDS = ("", "_low", "_high")


@dataclass(frozen=True)
class Contest:
    """The matches in which one strategy, the subject, met a rival at one size of table."""

    subject: str
    rival: str
    matches: list[MatchLogs]

    @property
    def players(self) -> int:
        return len(self.matches[0].line_up)

    @property
    def par(self) -> float:
        """The subject's share of the seats, and so of the wins if the two are equal."""
        seats = [name for match in self.matches for name in match.line_up]
        return seats.count(self.subject) / len(seats)


def contest_of(logs: ProbeLogs, role: Role, subject: str, rival: str, players: int) -> Contest:
    """Return the contest between two strategies, from the probe's matches in this role."""
    if players == 1:
        matches = [m for m in logs.matches if m.role != "replay" and m.line_up in ([subject], [rival])]
    else:
        matches = [m for m in logs.with_role(role) if len(m.line_up) == players and set(m.line_up) == {subject, rival}]
    return Contest(subject, rival, matches)


def contest_results(contests: Sequence[Contest]) -> pl.DataFrame:
    """Return a row for each contest that has games, by its index. The intervals hold for all rows at once.

    `win` is the share of games that the subject's seats won, and null in solo. `gain` is the win rate of one of them
    less an equal share, and `lead` its score less the rival's. In solo, both compare the two on the same deals.
    """
    measures = {"win": pl.col("win"), "lead": pl.col("lead")}
    sums = sum_by_deal(_results(contests), ["contest"], measures)
    wins = sums.filter(measure="win")
    played = [contests[number] for number in wins["contest"]]
    par = pl.Series([contest.par for contest in played], dtype=pl.Float64)
    players = pl.Series("players", [contest.players for contest in played], pl.Int64)
    table = widen(estimate(sums, ["win"], len(wins), signed=["lead"]), ["contest"], list(measures))
    return table.select(
        "contest",
        players,
        wins["n"].cast(pl.Int64).alias("games"),
        wins["deals"].cast(pl.Int64),
        *(pl.when(players > 1).then(f"win{end}").alias(f"win{end}") for end in ENDS),
        *(((pl.col(f"win{end}") - par) / (par * players)).alias(f"gain{end}") for end in ENDS),
        "^lead.*$",
    )


def examples(contests: Sequence[Contest | None]) -> pl.DataFrame:
    """Return the first game that each contest's subject won outright, or in solo on a deal that its rival lost."""
    found = (_first_win(contest) if contest else None for contest in contests)
    return pl.DataFrame([row or [None] * len(EXAMPLE) for row in found], EXAMPLE, orient="row")


def _results(contests: Sequence[Contest]) -> Iterator[pl.DataFrame]:
    yield pl.DataFrame(schema=RESULTS)
    for number, contest in enumerate(contests):
        for games in _games(contest):
            yield games.select(pl.lit(number, pl.Int64).alias("contest"), "deal", "win", "lead")


def _games(contest: Contest) -> Iterator[pl.DataFrame]:
    """Yield a row for each game, with the results of the subject's seats.

    In solo the two games of a deal make one row, where `win` is 1 if only the subject won, 0 if only the rival did, and
    otherwise a half. So it gets the interval of a share.
    """
    own, win, score = pl.col("strategy") == contest.subject, pl.col("win"), pl.col("score")
    solo = contest.players == 1
    for rows in side_by_side(contest.matches, "strategy", "win", "score"):
        yield (
            rows.with_columns(
                win=pl.when(own).then(win).otherwise(1 - win) / 2 if solo else win * own,
                own_match=pl.when(own).then("match"),
                own_score=pl.when(own).then(score),
                rival_score=pl.when(~own).then(score),
            )
            .group_by("deal", "game", *([] if solo else ["match"]), maintain_order=True)
            .agg(
                win.sum(),
                pl.max("own_match", "own_score", "rival_score"),
                lead=pl.mean("own_score") - pl.mean("rival_score"),
            )
        )


def _first_win(contest: Contest) -> tuple[int, ...] | None:
    for games in _games(contest):
        if len(won := games.filter(pl.col("win") == 1)):
            return won.sort("game", "own_match").select("own_match", "game", "own_score", "rival_score").row(0)
    return None
