"""How a card's interval and verdict are computed.

1. `differences` gives one observation for each position: the holder's final lead (score less the rivals' mean) with
   the card, less the baseline at that same position.
2. `DealTotals` adds the observations up. A deal has one position, so they are independent.
3. `card_intervals` gives Student's t interval for their mean, with Bonferroni's correction for all the cards of its
   kind. A share, such as how often an Objective is met, gets Wilson's interval instead.
4. `judge_value` compares that interval with the tolerance of the card's kind.
"""

from collections.abc import Sequence

import polars as pl

from analysis.stats.estimates import estimate, widen
from analysis.stats.intervals import PRIOR_DEALS
from analysis.stats.paired import FEWEST_PAIRS
from analysis.stats.verdicts import STRENGTH, UNRESOLVED, Labels, first_that_holds, judge

FEWEST_POSITIONS = FEWEST_PAIRS
"""A value from fewer positions gets no verdict, since each position is one paired observation."""


def card_intervals(
    sums: pl.DataFrame, by: Sequence[str], measures: Sequence[str], shares: Sequence[str] = ()
) -> pl.DataFrame:
    """Return a row for each group, with its `positions` and each measure's mean and interval.

    `sums` is from `DealTotals`: `n` counts the observations, and `yy` is the sum of their squares.
    A measure's intervals hold for all rows at once. That of `value` is `low` to `high`. A card seldom changes who wins,
    so a small sample understates the variance of `win`: it is given that of a whole win gained, and one lost.
    """
    prior = pl.when(pl.col("measure") == "win").then(PRIOR_DEALS * (pl.col("n") / pl.col("deals")) ** 2).otherwise(0)
    sums = sums.with_columns(pl.col("yy") + prior)
    estimates = estimate(sums, shares, comparisons=sums.n_unique(by), signed=measures)
    positions = estimates.group_by(*by).agg(positions=pl.max("deals"))
    table = widen(estimates, by, measures).join(positions, on=by, maintain_order="left")
    return table.rename({"value_low": "low", "value_high": "high"}, strict=False)


def judge_value(column: str, tolerance: float | pl.Expr, labels: Labels = STRENGTH) -> pl.Expr:
    """Return whether the value in this column of a `card_intervals` table is strong, fair or weak, or leans one way."""
    low, high = (pl.col(end if column == "value" else f"{column}_{end}") for end in ("low", "high"))
    return first_that_holds({UNRESOLVED: pl.col("positions") < FEWEST_POSITIONS}, judge(low, high, labels, tolerance))
