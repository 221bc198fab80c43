"""Who wins: by strategy and by seat."""

import polars as pl

from analysis.estimates import estimate, in_order, sum_by_deal, verdicts, widen
from analysis.run import Run


def win_rates(run: Run) -> dict[str, pl.DataFrame]:
    """`win` is the share of one seat, so that a strategy with three seats compares with a strategy with one."""
    table = _wins(run, "strategy").with_columns(
        pl.col("strategy").replace_strict({name: run.line_up.count(name) for name in run.strategies}).alias("seats")
    )
    return {"win_rates": in_order(table, strategy=run.strategies)}


def seats(run: Run) -> dict[str, pl.DataFrame]:
    return {"seats": _wins(run, "seat")}


def _wins(run: Run, by: str) -> pl.DataFrame:
    """The verdict compares a win rate with an equal share."""
    sums = sum_by_deal(run.players(by, "win", "score"), [by], {"win": pl.col("win"), "score": pl.col("score")})
    wins = sums.filter(pl.col("measure") == "win")
    verdict = verdicts(wins, 1 / len(run.line_up)) if len(wins) > 1 else pl.lit(None, pl.String)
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
