"""Who wins: by strategy and by seat."""

import polars as pl

from analysis.format.run import Run
from analysis.line_up.examples import seat_examples
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order, judge_shares, widen
from analysis.stats.verdicts import SIZE

SEAT_TOLERANCE = 0.1
"""How far a fair seat may be from an equal share, as a part of it: from 22.5% to 27.5% at four players."""


def win_rates(run: Run) -> dict[str, pl.DataFrame]:
    """Return the wins by strategy. `win` is per seat, so a strategy with three seats compares with one with one."""
    table = _wins(run, "strategy", _sums(run, "strategy")).with_columns(
        pl.col("strategy").replace_strict({name: run.line_up.count(name) for name in run.strategies}).alias("seats")
    )
    return {"win_rates": in_order(table, strategy=run.strategies)}


def seats(run: Run) -> dict[str, pl.DataFrame]:
    """Return the wins by seat. `gap` says whether a seat's distance from an equal share is large or small."""
    sums = _sums(run, "seat")
    table = _wins(run, "seat", sums)
    if len(run.line_up) == 1:
        return {"seats": table}
    gaps = judge_gaps(sums.filter(measure="win"))
    return {"seats": table.with_columns(gap=gaps), "seat_examples": seat_examples(run)}


def judge_gaps(wins: pl.DataFrame) -> pl.Series:
    """Return whether each seat's distance from an equal share is large or small, from the sums of all seats' wins."""
    equal = 1 / len(wins)
    return judge_shares(wins, equal, SIZE, SEAT_TOLERANCE * equal)


def _sums(run: Run, by: str) -> pl.DataFrame:
    return sum_by_deal(run.players(by, "win", "score"), [by], {"win": pl.col("win"), "score": pl.col("score")})


def _wins(run: Run, by: str, sums: pl.DataFrame) -> pl.DataFrame:
    """Return each group's win rate and mean score. The verdict compares the win rate with an equal share."""
    wins = sums.filter(pl.col("measure") == "win")
    verdict = judge_shares(wins, 1 / len(run.line_up)) if len(wins) > 1 else pl.lit(None, pl.String)
    return widen(estimate(sums, ["win"]), [by], ["win", "score"]).select(
        by,
        pl.lit(run.games).alias("games"),
        "win",
        pl.col("win_low").alias("low"),
        pl.col("win_high").alias("high"),
        pl.lit(run.deals).alias("deals"),
        verdict.alias("verdict"),
        "^score.*$",
    )
