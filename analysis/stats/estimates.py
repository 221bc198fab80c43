"""Means and shares by group, with intervals and verdicts, from sums over deals."""

from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from analysis.stats.deal_sums import SUMS
from analysis.stats.intervals import ALPHA, DealSums, mean_interval, share_interval


def estimate(
    sums: pl.DataFrame, shares: Iterable[str], alpha: float = ALPHA, signed: Iterable[str] = ()
) -> pl.DataFrame:
    """Replace the sums with `count`, `deals`, `value`, `low` and `high`.

    Measures not named as shares are means. Unless named as signed they are of counts, so no interval goes below 0.
    """
    arrays = DealSums(*(sums[name].to_numpy() for name in SUMS))
    is_share = pl.col("measure").is_in(list(shares))
    floor = pl.when(pl.col("measure").is_in(list(signed))).then(float("-inf")).otherwise(0.0)
    ends = zip(("low", "high"), share_interval(arrays, alpha), mean_interval(arrays, alpha), strict=True)
    return sums.select(
        pl.exclude(SUMS),
        pl.col("n").cast(pl.Int64).alias("count"),
        pl.col("deals").cast(pl.Int64),
        pl.Series("value", arrays.mean),
        *(
            pl.when(is_share)
            .then(pl.Series(of_share))
            .otherwise(pl.Series(of_mean))
            .fill_nan(None)
            .clip(floor)
            .alias(end)
            for end, of_share, of_mean in ends
        ),
    )


def verdicts(sums: pl.DataFrame, par: float) -> pl.Series:
    """Whether each share is above or below par. It allows for all rows being judged at once (Bonferroni)."""
    together = estimate(sums, sums["measure"], ALPHA / max(1, len(sums)))
    return together.select(verdict=side_of(pl.col("low"), pl.col("high"), par)).to_series()


def first_that_holds(tests: Mapping[str, pl.Expr]) -> pl.Expr:
    """The name of the first test that a row passes, or "unresolved"."""
    return pl.coalesce(*(pl.when(test).then(pl.lit(name)) for name, test in tests.items()), pl.lit("unresolved"))


def side_of(low: pl.Expr, high: pl.Expr, par: float = 0, **otherwise: pl.Expr) -> pl.Expr:
    return first_that_holds({"above": low > par, "below": high < par, **otherwise})


def against_tolerance(
    low: pl.Expr, high: pl.Expr, tolerance: float | pl.Expr, words: Sequence[str], slack: float = 0
) -> pl.Expr:
    """`words` are for an interval above the tolerance, within it and below it. Any other that leaves out 0 leans."""
    up, within, down = words
    return first_that_holds(
        {
            up: low > tolerance + slack,
            down: high < -tolerance - slack,
            within: (low >= -tolerance - slack) & (high <= tolerance + slack),
            f"leans {up}": low > slack,
            f"leans {down}": high < -slack,
        }
    )


def widen(estimates: pl.DataFrame, by: Sequence[str], measures: Sequence[str]) -> pl.DataFrame:
    """A row for each group, with the columns NAME, NAME_low and NAME_high for each measure."""
    return estimates.group_by(*by, maintain_order=True).agg(
        pl.col(column).filter(pl.col("measure") == name).first().alias(f"{name}{suffix}")
        for name in measures
        for column, suffix in (("value", ""), ("low", "_low"), ("high", "_high"))
    )


def in_order(frame: pl.DataFrame, **orders: Sequence[str]) -> pl.DataFrame:
    """Sort by the given order of each named column's values, keeping the present order among equals."""
    keys = [pl.col(column).cast(pl.Enum(order)) for column, order in orders.items()]
    return frame.sort(keys, maintain_order=True)
