"""Intervals that hold for a whole deck at once, and verdicts against a tolerance."""

from collections.abc import Sequence

import polars as pl

from analysis.stats.estimates import against_tolerance, estimate, widen
from analysis.stats.intervals import ALPHA, PRIOR_DEALS

FEWEST_POSITIONS = 20
"""With fewer there is no verdict. Most differences are 0, so a few positions that agree prove little."""
NOISE = 1e-9
"""Rounding leaves a difference that is exactly 0 this near to it."""


def simultaneous(
    sums: pl.DataFrame, by: Sequence[str], measures: Sequence[str], shares: Sequence[str] = ()
) -> pl.DataFrame:
    """A row for each group, with its `positions`. Of each measure's intervals, all hold 95% of the time (Bonferroni).

    The interval of `value` is `low` to `high`. A card seldom changes who wins, so a small sample understates the
    variance of `win`: it is given a whole win gained, and one lost.
    """
    rare = pl.when(pl.col("measure") == "win").then(PRIOR_DEALS * (pl.col("n") / pl.col("deals")) ** 2).otherwise(0)
    sums = sums.with_columns(pl.col("yy") + rare)
    estimates = estimate(sums, shares, ALPHA / max(1, sums.n_unique(by)), signed=measures)
    positions = estimates.group_by(*by).agg(positions=pl.max("deals"))
    table = widen(estimates, by, measures).join(positions, on=by, maintain_order="left")
    return table.rename({"value_low": "low", "value_high": "high"}, strict=False)


def verdict_of(column: str, tolerance: float | pl.Expr) -> pl.Expr:
    low, high = (pl.col(end if column == "value" else f"{column}_{end}") for end in ("low", "high"))
    verdict = against_tolerance(low, high, tolerance, ("strong", "fair", "weak"), NOISE)
    return pl.when(pl.col("positions") < FEWEST_POSITIONS).then(pl.lit("unresolved")).otherwise(verdict)
