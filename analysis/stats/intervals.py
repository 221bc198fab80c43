"""Confidence intervals in which the deal is the unit of observation.

Each figure is a ratio: the sum of some value over the number of rows that have it. Rows of one deal are correlated,
so the variance comes from how whole deals differ (the cluster-robust variance of a ratio).

Where a function takes `comparisons`, that many intervals hold all at once 95% of the time. See `bonferroni`.

Figures that are not ratios get their intervals from a Bayesian bootstrap of the deals (Rubin, 1981). See `resample`.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, stdtrit

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

ALPHA = 0.05
"""The significance level: an interval misses the truth this often."""
PRIOR_DEALS = 2
"""A share's variance is pooled with that of this many independent deals, so a few deals that agree prove little."""
MAX_UNITS = 1000
"""Deals are resampled in at most this many groups, called units, so memory does not grow with the run."""
RESAMPLES = 1000
"""How many times the units are given random weights."""
SEED = 1


@dataclass(frozen=True)
class DealSums:
    """Sums over deals, where a deal has n rows whose values add up to y. Each array has an entry for each figure."""

    deals: Floats
    n: Floats
    y: Floats
    nn: Floats
    ny: Floats
    yy: Floats

    @classmethod
    def one_per_deal(cls, deals: Floats, total: Floats, squares: Floats) -> Self:
        """Return the sums for figures to which each deal gives exactly one value."""
        return cls(deals=deals, n=deals, y=total, nn=deals, ny=total, yy=squares)

    @property
    def mean(self) -> Floats:
        """The mean value of a row."""
        return self.y / self.n

    @property
    def residual_squares(self) -> Floats:
        """The sum of the deals' squared residuals, each scaled to a deal of average size."""
        residuals = self.yy - 2 * self.mean * self.ny + self.mean**2 * self.nn
        return np.maximum(residuals, 0) * (self.deals / self.n) ** 2


def bonferroni(comparisons: int) -> float:
    """Return the significance level for each of this many intervals, so that the chance of any miss is `ALPHA`."""
    return ALPHA / max(1, comparisons)


def critical_z(comparisons: int = 1) -> float:
    """Return the half-width of an interval, in standard errors, for a large sample."""
    return float(ndtri(1 - bonferroni(comparisons) / 2))


def critical_t(degrees_of_freedom: Floats | float, comparisons: int = 1) -> Floats:
    """Return the half-width of an interval, in standard errors, by Student's t. It is NaN with no degree of freedom."""
    return np.asarray(stdtrit(degrees_of_freedom, 1 - bonferroni(comparisons) / 2))


def mean_interval(sums: DealSums, comparisons: int = 1) -> tuple[Floats, Floats]:
    """Return Student's t interval for each mean. One deal gives no interval, and both ends are NaN."""
    degrees_of_freedom = np.where(sums.deals > 1, sums.deals - 1, np.nan)
    standard_error = np.sqrt(sums.residual_squares / degrees_of_freedom / sums.deals)
    half_width = critical_t(degrees_of_freedom, comparisons) * standard_error
    return sums.mean - half_width, sums.mean + half_width


def share_interval(sums: DealSums, comparisons: int = 1) -> tuple[Floats, Floats]:
    """Return Wilson's interval for each share, at the number of independent trials that gives the observed variance.

    At 0% and 100% there is no variance to observe, and each deal counts as one trial.
    """
    share = np.clip(sums.mean, 0, 1)
    trial_variance = share * (1 - share)
    deal_variance = (sums.residual_squares + PRIOR_DEALS * trial_variance) / (sums.deals - 1 + PRIOR_DEALS)
    trials_per_deal = np.divide(trial_variance, deal_variance, out=np.ones_like(share), where=trial_variance > 1e-12)
    trials, z = sums.deals * trials_per_deal, critical_z(comparisons)
    centre = (share + z**2 / (2 * trials)) / (1 + z**2 / trials)
    half_width = z * np.sqrt(trial_variance / trials + z**2 / (4 * trials**2)) / (1 + z**2 / trials)
    return np.clip(centre - half_width, 0, share), np.clip(centre + half_width, share, 1)


def resample(sums: Floats, random: np.random.Generator, resamples: int = RESAMPLES) -> Floats:
    """Return a randomly weighted total of `sums[unit]` over the units, for each resample."""
    return np.tensordot(random.exponential(size=(resamples, len(sums))), sums, axes=1)


def percentile_interval(resampled: Floats, degrees_of_freedom: float, widening: float = 1) -> Floats:
    """Return the low and high percentiles of the resamples, which are along the first axis.

    Resampling a few deals spreads too little, so the percentiles move out as Student's t does (Hesterberg, 2015).
    """
    tail = ndtr(-critical_t(degrees_of_freedom) * widening)
    return np.asarray(np.quantile(resampled, [tail, 1 - tail], axis=0))
