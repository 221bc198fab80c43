"""Plackett-Luce ratings from rungs, where one challenger meets a table of one other strategy.

In that model the places are given out from the first down, each to one of the seats left, in proportion to strength.
The opponents are alike, so all that a finishing order tells is the challenger's place.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, ndtr, stdtrit

from analysis.stats import intervals
from analysis.stats.intervals import Floats

Indices = NDArray[np.int64]

DOUBLING = 100
"""So many points of rating double the odds of finishing ahead."""
PRIOR_DEALS = 0.5
"""Neighbours in the ranking are taken to have also played so many deals as equals, which keeps a sweep finite."""
FAINT = 0.01
"""The share of that prior that every rung gets in a first fit, which only finds out who the neighbours are."""
RESAMPLES = 1000
SEED = 1
TOLERANCE = 1e-5
MOST_STEPS = 25


@dataclass(frozen=True)
class Ratings:
    """Only differences mean anything. Strategies are numbered from 0."""

    best: Floats
    resampled: Floats
    """A row of ratings for each resampling of the deals."""
    units: Indices
    """How many each strategy played in."""
    order: Indices
    """The strongest first."""
    swept: NDArray[np.bool_]
    """For each but the last of `order`: no strategy after it ever beat or tied it, or one before it."""

    def gap(self, one: int, other: int) -> tuple[float, float, float]:
        """By how much one is rated above the other, and the interval of that.

        Resampling a few deals spreads too little, so the percentiles move out as Student's t does (Hesterberg, 2015).
        """
        freedom = min(self.units[one], self.units[other]) - 1 + intervals.PRIOR_DEALS
        tail = ndtr(stdtrit(freedom, intervals.ALPHA / 2))
        low, high = np.quantile(self.resampled[:, one] - self.resampled[:, other], [tail, 1 - tail])
        best = self.best[one] - self.best[other]
        return float(best), float(min(low, best)), float(max(high, best))


def fit_ratings(pairs: Indices, places: Floats, resamples: int = RESAMPLES) -> Ratings:
    """`pairs[rung]` is a challenger and its opponent, and the rungs link all the strategies.

    `places[unit, rung, place]` is how often the challenger came in that place, counted in deals. A unit is a deal or a
    group of deals, and is the same in every rung, so that rungs which share their luck are resampled together.

    Resampling gives each unit a random weight (Rubin's Bayesian bootstrap, 1981). The prior's deals get one too, and
    that is what keeps an interval open when every real deal went the same way.
    """
    totals, seats, count = places.sum(axis=0), places.shape[2], pairs.max() + 1
    rough = _Likelihood(pairs, totals + FAINT * PRIOR_DEALS / seats).fit(np.zeros(count))
    order = np.argsort(-rough, kind="stable")
    linked = np.concatenate([pairs, np.column_stack([order[:-1], order[1:]])])
    prior = np.full((count - 1, seats), PRIOR_DEALS / seats)
    best = _Likelihood(linked, np.concatenate([totals, prior])).fit(rough)

    random = np.random.default_rng(SEED)
    real = np.tensordot(random.exponential(size=(resamples, len(places))), places, axes=1)
    imagined = random.gamma(prior, size=(resamples, *prior.shape))
    resampled = _Likelihood(linked, np.concatenate([real, imagined], axis=1)).refit(best)

    order, points = np.argsort(-best, kind="stable"), DOUBLING / np.log(2)
    units = [places[:, (pairs == strategy).any(axis=1)].any(axis=(1, 2)).sum() for strategy in range(count)]
    return Ratings(best * points, resampled * points, np.array(units), order, _sweeps(pairs, totals, order))


class _Likelihood:
    """Of `counts[rung, place]`, or of a stack of such counts, given log strengths. The first strength is held at 0."""

    def __init__(self, pairs: Indices, counts: Floats) -> None:
        free = np.eye(pairs.max() + 1)[:, 1:]
        self.design = free[pairs[:, 0]] - free[pairs[:, 1]]
        self.taken = counts[..., :-1]  # the last place is never contested
        self.contested = np.cumsum(counts[..., ::-1], axis=-1)[..., :0:-1]
        self.log_rivals = np.log(np.arange(self.taken.shape[-1], 0, -1))

    def fit(self, start: Floats) -> Floats:
        found = minimize(self._misfit, start[1:], (), "trust-exact", self._slope, self._curvature, tol=TOLERANCE)
        return np.concatenate([[0.0], found.x])

    def refit(self, near: Floats) -> Floats:
        """The whole stack at once, by Newton's method. A step that moves no log odds by over 1 cannot overshoot."""
        free = np.tile(near[1:], (len(self.taken), 1))
        for _ in range(MOST_STEPS):
            curvature = self._curvature(free) + TOLERANCE**2 * np.eye(len(near) - 1)
            step = np.linalg.solve(curvature, self._slope(free)[..., None])[..., 0]
            size = np.abs(step @ self.design.T).max(axis=1, keepdims=True)
            free -= step / np.maximum(size, 1)
            if size.max() < TOLERANCE:
                break
        return np.column_stack([np.zeros(len(free)), free])

    def _log_odds(self, free: Floats) -> Floats:
        """That the challenger takes each place, if it has none yet."""
        odds: Floats = (free @ self.design.T)[..., None] - self.log_rivals
        return odds

    def _misfit(self, free: Floats) -> float:
        odds = self._log_odds(free)
        return -float((self.taken * log_expit(odds) + (self.contested - self.taken) * log_expit(-odds)).sum())

    def _slope(self, free: Floats) -> Floats:
        slope: Floats = (self.contested * expit(self._log_odds(free)) - self.taken).sum(axis=-1) @ self.design
        return slope

    def _curvature(self, free: Floats) -> Floats:
        chance = expit(self._log_odds(free))
        information = (self.contested * chance * (1 - chance)).sum(axis=-1)
        curvature: Floats = (self.design.T * information[..., None, :]) @ self.design
        return curvature


def _sweeps(pairs: Indices, totals: Floats, order: Indices) -> NDArray[np.bool_]:
    ever_ahead = np.zeros((len(order), len(order)), dtype=np.bool_)
    ever_ahead[pairs[:, 0], pairs[:, 1]] = totals[:, :-1].any(axis=1)
    ever_ahead[pairs[:, 1], pairs[:, 0]] = totals[:, 1:].any(axis=1)
    return np.array([not ever_ahead[np.ix_(order[cut:], order[:cut])].any() for cut in range(1, len(order))])
