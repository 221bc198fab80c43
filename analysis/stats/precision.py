"""How many deals a precision for win rates takes, and which precision is likely to settle a verdict.

A precision is how far a 95% interval reaches on each side of its figure. Here it is a share, so 0.01 is one percentage
point.
"""

from math import ceil

import polars as pl

from analysis.stats.intervals import PRIOR_DEALS, critical_z

FINEST_PRECISION = 0.001
"""A finer one takes millions of games, and is more likely to be a share that was meant as percentage points."""
COIN_VARIANCE = 0.25
ROOM_SHARE = 2 / 3
"""An interval that takes this share of the room beside a true figure stays in that room about nine times in ten."""


def deals_for(variance: float, precision: float) -> int:
    """Return the deals that a figure needs, if one deal gives it this variance.

    The second term is for rates near 0 or 1 and for rare changes, whose intervals reach further than the variance says.
    """
    return ceil(critical_z() ** 2 * (variance / precision**2 + 1 / precision))


def largest_variance(figures: pl.DataFrame, deals: int) -> float:
    """Return the variance per deal of the noisiest `rate`, from a pilot's rows with each deal's `win` for it.

    Each is pooled with a few coin flips, as its interval will be. A rate that only some deals have counts for more.
    """
    win, count = pl.col("win"), pl.len()
    squares = ((win - win.mean()) ** 2).sum() + PRIOR_DEALS * COIN_VARIANCE
    variances = figures.group_by("rate").agg(variance=squares / (count - 1 + PRIOR_DEALS) * deals / count)
    return float(variances.select(pl.max("variance")).item())


def precision_to_settle(distance: float, tolerance: float, reach: float, comparisons: int) -> float:
    """Return a precision that has a fair chance to show whether a figure is within the tolerance or beyond it.

    The figure is now `distance` from par, and its own interval has this `reach`. Its verdict goes by so many intervals
    that hold at once. The truth is seldom nearer to the edge of the tolerance than the figure's standard error.
    """
    room = max(abs(tolerance - distance), reach / critical_z())
    at_once = min(ROOM_SHARE * room, tolerance / 3)
    return min(at_once * critical_z() / critical_z(comparisons), reach / 2)
