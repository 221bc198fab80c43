"""The difference between two independent groups of deals, with its interval and a verdict."""

import numpy as np
import polars as pl

from analysis.stats.intervals import DealSums, mean_interval, share_interval
from analysis.stats.verdicts import UNPAIRED_CHANGE, judge

FEWEST_DEALS = 10
"""With fewer deals in either group there is no interval, since a handful of whole numbers can agree by chance."""


def contrast(
    these: DealSums, those: DealSums, share: bool, tolerance: float, comparisons: int = 1, fewest: int = FEWEST_DEALS
) -> pl.DataFrame:
    """Return the means of `these` less those of `those`, in the columns `change`, `low`, `high` and `verdict`.

    On each side, the widths of the two groups' own intervals add in quadrature. For shares that is Newcombe's method.
    """
    interval = share_interval if share else mean_interval
    with np.errstate(invalid="ignore", divide="ignore"):  # an empty group has no mean
        one, other = (np.where(group.deals > 0, group.mean, np.nan) for group in (these, those))
        (low, high), (other_low, other_high) = interval(these, comparisons), interval(those, comparisons)
    change, enough = one - other, np.minimum(these.deals, those.deals) >= fewest
    figures = {
        "change": change,
        "low": np.where(enough, change - np.hypot(one - low, other_high - other), np.nan),
        "high": np.where(enough, change + np.hypot(high - one, other - other_low), np.nan),
    }
    verdict = judge(pl.col("low"), pl.col("high"), UNPAIRED_CHANGE, tolerance)
    return pl.DataFrame(figures).fill_nan(None).with_columns(verdict=verdict)


def with_prefix(contrasts: pl.DataFrame, name: str) -> pl.DataFrame:
    """Return a table from `contrast` with its columns renamed to NAME, NAME_low, NAME_high and NAME_verdict."""
    return contrasts.rename(lambda column: name if column == "change" else f"{name}_{column}")
