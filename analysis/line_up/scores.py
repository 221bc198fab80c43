"""Final scores: their means, their parts and their spread."""

from collections.abc import Sequence

import polars as pl

from analysis.format.run import Run
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order

PERCENTILES = (5, 25, 50, 75, 95)


def scores(run: Run) -> dict[str, pl.DataFrame]:
    """Return each strategy's mean score and percentiles, the parts of its score, and its distribution."""
    parts = list(run.about.score_parts)
    sums = sum_by_deal(
        run.players("strategy", "score", *parts), ["strategy"], {name: pl.col(name) for name in ["score", *parts]}
    )
    means = estimate(sums, shares=[]).select(
        "strategy",
        pl.col("measure").alias("part"),
        pl.lit(run.games).alias("games"),
        pl.col("value").alias("mean"),
        "low",
        "high",
    )
    means = in_order(means, strategy=run.strategies, part=["score", *parts])
    distribution = _distribution(run)
    totals = means.filter(pl.col("part") == "score").drop("part")
    return {
        "scores": totals.join(percentiles(distribution, ["strategy"], "score"), on="strategy", maintain_order="left"),
        "score_parts": means.filter(pl.col("part") != "score"),
        "score_distribution": distribution,
    }


def _distribution(run: Run) -> pl.DataFrame:
    """Return each score's share of a strategy's results. Every deal has the same number of results."""
    sums = sum_by_deal(
        run.players("strategy", "score"), ["strategy", "score"], {"share": pl.col("score").is_not_null()}
    )
    rows_per_deal = {name: run.line_up.count(name) * run.games / run.deals for name in run.strategies}
    n = pl.col("strategy").replace_strict(rows_per_deal)
    over_all_deals = sums.with_columns(
        deals=pl.lit(float(run.deals)), n=n * run.deals, nn=n * n * run.deals, ny=n * pl.col("y")
    )
    table = estimate(over_all_deals, ["share"]).select(
        "strategy", "score", sums["y"].cast(pl.Int64).alias("count"), pl.col("value").alias("share"), "low", "high"
    )
    return in_order(table, strategy=run.strategies)


def percentiles(distribution: pl.DataFrame, by: Sequence[str], column: str) -> pl.DataFrame:
    """Return, for each percentile, the lowest value that this many percent of a group's results do not exceed.

    The rows give the `count` of each value in the column, from the lowest value up.
    """
    count = pl.col("count")
    return distribution.group_by(by).agg(
        pl.col(column).filter(100 * count.cum_sum() >= percent * count.sum()).first().alias(f"p{percent}")
        for percent in PERCENTILES
    )
