"""Means and shares by group, with intervals and verdicts, from sums over deals."""

from collections.abc import Iterable, Sequence

import polars as pl

from analysis.stats.deal_sums import SUMS
from analysis.stats.intervals import DealSums, mean_interval, share_interval
from analysis.stats.verdicts import DIRECTION, Labels, judge


def estimate(
    sums: pl.DataFrame, shares: Iterable[str], comparisons: int = 1, signed: Iterable[str] = ()
) -> pl.DataFrame:
    """Return a table from `sum_by_deal` with its sums replaced by `count`, `deals`, `value`, `low` and `high`.

    The measures in `shares` get Wilson's interval, and the others Student's. A score and its parts may be negative, as
    may the measures in `signed`. The interval of any other stops at 0.
    """
    arrays = DealSums(*(sums[name].to_numpy() for name in SUMS))
    is_share = pl.col("measure").is_in(list(shares))
    is_score = pl.col("measure").cast(pl.String).str.contains("^(score$|points_)")
    floor = pl.when(pl.col("measure").is_in(list(signed)) | is_score).then(float("-inf")).otherwise(0.0)
    of_shares, of_means = share_interval(arrays, comparisons), mean_interval(arrays, comparisons)
    ends = zip(map(pl.Series, of_shares), map(pl.Series, of_means), strict=True)
    low, high = (pl.when(is_share).then(of_share).otherwise(of_mean) for of_share, of_mean in ends)
    return sums.select(
        pl.exclude(SUMS),
        pl.col("n").cast(pl.Int64).alias("count"),
        pl.col("deals").cast(pl.Int64),
        pl.Series("value", arrays.mean),
        low=low.fill_nan(None).clip(floor),
        high=high.fill_nan(None).clip(floor),
    )


def judge_shares(sums: pl.DataFrame, par: float, labels: Labels = DIRECTION, tolerance: float = 0) -> pl.Series:
    """Return a verdict on each share's distance from `par`, by intervals that hold for all the rows at once."""
    shares = estimate(sums, sums["measure"], comparisons=len(sums))
    return shares.select(verdict=judge(pl.col("low") - par, pl.col("high") - par, labels, tolerance)).to_series()


def widen(estimates: pl.DataFrame, by: Sequence[str], measures: Sequence[str]) -> pl.DataFrame:
    """Return a row for each group, with the columns NAME, NAME_low and NAME_high for each measure."""
    return estimates.group_by(*by, maintain_order=True).agg(
        pl.col(column).filter(pl.col("measure") == name).first().alias(f"{name}{suffix}")
        for name in measures
        for column, suffix in (("value", ""), ("low", "_low"), ("high", "_high"))
    )


def in_order(frame: pl.DataFrame, **orders: Sequence[str]) -> pl.DataFrame:
    """Sort by the given order of each named column's values, keeping the present order among equals."""
    keys = [pl.col(column).cast(pl.Enum(order)) for column, order in orders.items()]
    return frame.sort(keys, maintain_order=True)
