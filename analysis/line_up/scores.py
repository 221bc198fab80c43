"""Final scores: their means, their parts and their spread."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.format.batches import Batch, Tally, strategy_column
from analysis.format.run import Run
from analysis.line_up.outcomes import by_strategy
from analysis.stats.deal_sums import DealTotals
from analysis.stats.estimates import estimate, in_order
from analysis.stats.game_totals import GameTotals

PERCENTILES = (5, 25, 50, 75, 95)


def scores(run: Run) -> Tally:
    """Find each strategy's mean score and percentiles, the parts of its score, and its distribution."""
    columns = ["score", *run.about.score_parts]
    means = GameTotals(pl.DataFrame({"strategy": run.strategies}))
    counts = DealTotals(["strategy", "score"], {"share": pl.col("score").is_not_null()})

    def add(batch: Batch) -> None:
        means.add(batch.deal_starts, by_strategy(batch, run.strategies, columns))
        strategy, deal = batch.strategies(run.strategies).T.ravel(), np.repeat(batch.deals, len(run.line_up))
        counts.add(pl.DataFrame({"strategy": strategy, "score": batch.rows["players"]["score"], "deal": deal}))

    def tables() -> dict[str, pl.DataFrame]:
        sums = counts.table()
        return _tables(run, means.table(), sums.with_columns(strategy=pl.Series(run.strategies)[sums["strategy"]]))

    return Tally(run, {"players": [*strategy_column(run.strategies), *columns]}, add, tables)


def _tables(run: Run, sums: pl.DataFrame, sums_by_score: pl.DataFrame) -> dict[str, pl.DataFrame]:
    means = estimate(sums, shares=[]).select(
        "strategy",
        pl.col("measure").alias("part"),
        pl.lit(run.games).alias("games"),
        pl.col("value").alias("mean"),
        "low",
        "high",
    )
    means = in_order(means, strategy=run.strategies, part=["score", *run.about.score_parts])
    distribution = _distribution(run, sums_by_score)
    totals = means.filter(pl.col("part") == "score").drop("part")
    return {
        "scores": totals.join(percentiles(distribution, ["strategy"], "score"), on="strategy", maintain_order="left"),
        "score_parts": means.filter(pl.col("part") != "score"),
        "score_distribution": distribution,
    }


def _distribution(run: Run, sums: pl.DataFrame) -> pl.DataFrame:
    """Return each score's share of a strategy's results. Every deal has the same number of results."""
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
