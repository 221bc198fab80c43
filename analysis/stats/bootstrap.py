"""What the intervals that come from a Bayesian bootstrap of the deals (Rubin, 1981) have in common."""

import numpy as np
from scipy.special import ndtr

from analysis.stats.intervals import Floats, critical_t

MAX_UNITS = 1000
"""Deals are resampled in at most this many groups, called units, so memory does not grow with the run."""
RESAMPLES = 1000
"""How many times the units are given random weights."""
SEED = 1


def resample(sums: Floats, random: np.random.Generator, resamples: int = RESAMPLES) -> Floats:
    """Return a randomly weighted total of `sums[unit]` over the units, for each resample."""
    return np.tensordot(random.exponential(size=(resamples, len(sums))), sums, axes=1)


def percentile_interval(resampled: Floats, degrees_of_freedom: float, widening: float = 1) -> Floats:
    """Return the low and high percentiles of the resamples, which are along the first axis.

    Resampling a few deals spreads too little, so the percentiles move out as Student's t does (Hesterberg, 2015).
    """
    tail = ndtr(-critical_t(degrees_of_freedom) * widening)
    return np.asarray(np.quantile(resampled, [tail, 1 - tail], axis=0))
