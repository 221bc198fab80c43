"""The difference between two groups of deals, with its interval and a verdict."""

import numpy as np
import polars as pl

from analysis.stats.estimates import against_tolerance
from analysis.stats.intervals import ALPHA, DealSums, Floats, mean_interval, share_interval

FEWEST_DEALS = 10
"""With fewer in either group there is no interval: a handful of whole numbers can agree by chance."""
UP, DOWN = ("higher", "leans higher"), ("lower", "leans lower")


def one_per_deal(deals: Floats, total: Floats, squares: Floats) -> DealSums:
    """Sums for a figure of which each deal gives one value."""
    return DealSums(deals=deals, n=deals, y=total, nn=deals, ny=total, yy=squares)


def contrast(these: DealSums, those: DealSums, share: bool, tolerance: float, together: int = 1) -> pl.DataFrame:
    """`these` less `those`, as `change`, `low`, `high` and `verdict`. So many intervals hold `together` (Bonferroni).

    The two groups' own intervals are squared and added, side by side, which for shares is Newcombe's method.
    """
    interval, alpha = share_interval if share else mean_interval, ALPHA / max(1, together)
    with np.errstate(invalid="ignore", divide="ignore"):  # an empty group has no mean
        one, other = (np.where(group.deals > 0, group.mean, np.nan) for group in (these, those))
        (low, high), (other_low, other_high) = interval(these, alpha), interval(those, alpha)
    change, enough = one - other, np.minimum(these.deals, those.deals) >= FEWEST_DEALS
    figures = {
        "change": change,
        "low": np.where(enough, change - np.hypot(one - low, other_high - other), np.nan),
        "high": np.where(enough, change + np.hypot(high - one, other - other_low), np.nan),
    }
    verdict = against_tolerance(pl.col("low"), pl.col("high"), tolerance, ("higher", "level", "lower"))
    return pl.DataFrame(figures).fill_nan(None).with_columns(verdict=verdict)


def named(contrasts: pl.DataFrame, name: str) -> pl.DataFrame:
    """With the columns NAME, NAME_low, NAME_high and NAME_verdict."""
    return contrasts.rename(lambda column: name if column == "change" else f"{name}_{column}")
