"""Confidence intervals in which the deal is the unit of observation.

Each figure is a ratio: the sum of some value over the number of rows that have it. Rows of one deal are correlated,
so the variance comes from how whole deals differ (the cluster-robust variance of a ratio).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

Floats = NDArray[np.float64]

ALPHA = 0.05
PRIOR_DEALS = 2
"""A share's variance is pooled with that of so many independent deals, so a few deals that agree prove little."""


@dataclass(frozen=True)
class DealSums:
    """Sums over deals, where a deal has n rows whose values add up to y. There is an entry for each figure."""

    deals: Floats
    n: Floats
    y: Floats
    nn: Floats
    ny: Floats
    yy: Floats

    @property
    def mean(self) -> Floats:
        return self.y / self.n

    @property
    def squares(self) -> Floats:
        """The squared residuals of the deals, each scaled to a deal of average size."""
        residuals = self.yy - 2 * self.mean * self.ny + self.mean**2 * self.nn
        return np.maximum(residuals, 0) * (self.deals / self.n) ** 2


def critical_z(intervals: int) -> float:
    """In standard errors, for so many intervals that are to hold all at once, in a large sample."""
    return float(ndtri(1 - ALPHA / intervals / 2))


def mean_interval(sums: DealSums, alpha: float = ALPHA) -> tuple[Floats, Floats]:
    """Student's t. One deal gives no interval: both ends are NaN."""
    freedom = np.where(sums.deals > 1, sums.deals - 1, np.nan)
    reach = stdtrit(freedom, 1 - alpha / 2) * np.sqrt(sums.squares / freedom / sums.deals)
    return sums.mean - reach, sums.mean + reach


def share_interval(sums: DealSums, alpha: float = ALPHA) -> tuple[Floats, Floats]:
    """Wilson's interval, for the number of independent trials that would give the observed variance.

    At 0% and 100% there is no variance to observe, and each deal counts as one trial.
    """
    share = np.clip(sums.mean, 0, 1)
    of_one_trial = share * (1 - share)
    of_one_deal = (sums.squares + PRIOR_DEALS * of_one_trial) / (sums.deals - 1 + PRIOR_DEALS)
    trials = sums.deals * np.divide(of_one_trial, of_one_deal, out=np.ones_like(share), where=of_one_trial > 1e-12)
    z = ndtri(1 - alpha / 2)
    centre = (share + z**2 / (2 * trials)) / (1 + z**2 / trials)
    reach = z * np.sqrt(of_one_trial / trials + z**2 / (4 * trials**2)) / (1 + z**2 / trials)
    return np.clip(centre - reach, 0, share), np.clip(centre + reach, share, 1)
