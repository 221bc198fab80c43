"""Plackett-Luce ratings from rungs, where one challenger meets a table of one other strategy.

In that model the places are given out from the first down, each to one of the seats left, in proportion to strength.
The opponents are alike, so all that a finishing order tells is the challenger's place.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from analysis.stats.intervals import PRIOR_DEALS, RESAMPLES, SEED, Floats, Indices, percentile_interval, resample

DOUBLING = 100
"""This many points of rating double the odds of finishing ahead."""
NEIGHBOUR_DEALS = 0.5
"""Neighbours in the ranking are taken to have also played this many deals as equals, which keeps a sweep finite."""
FIRST_FIT_PRIOR = 0.01
"""The share of that prior that every rung gets in a first fit, which only finds out who the neighbours are."""
CONVERGED = 1e-5
MAX_NEWTON_STEPS = 25


@dataclass(frozen=True)
class Ratings:
    """The fitted ratings of strategies, which are numbered from 0. Only their differences mean anything."""

    estimate: Floats
    """The maximum-likelihood rating of each strategy."""
    resampled: Floats
    """A row of ratings for each resampling of the deals."""
    units: Indices
    """How many units of deals each strategy played in."""
    order: Indices
    """The strategies, from the strongest to the weakest."""
    swept: NDArray[np.bool_]
    """For each gap in `order`, whether no strategy below the gap ever beat or tied one above it."""

    def gap(self, one: int, other: int) -> tuple[float, float, float]:
        """Return by how much one strategy is rated above the other, and the low and high ends of that."""
        degrees_of_freedom = min(self.units[one], self.units[other]) - 1 + PRIOR_DEALS
        low, high = percentile_interval(self.resampled[:, one] - self.resampled[:, other], degrees_of_freedom)
        gap = self.estimate[one] - self.estimate[other]
        return float(gap), float(min(low, gap)), float(max(high, gap))


def fit_ratings(pairs: Indices, places: Floats, resamples: int = RESAMPLES) -> Ratings:
    """Fit ratings to rungs that link all the strategies. `pairs[rung]` is a challenger and its opponent.

    `places[unit, rung, place]` is how often the challenger came in that place, counted in deals. A unit is a deal or a
    group of deals, and is the same in every rung, so that rungs which share their luck are resampled together.

    Resampling gives each unit a random weight (Rubin's Bayesian bootstrap, 1981). The prior's deals get one too, and
    that is what keeps an interval open when every real deal went the same way.
    """
    totals, seats, count = places.sum(axis=0), places.shape[2], pairs.max() + 1
    rough = _Likelihood(pairs, totals + FIRST_FIT_PRIOR * NEIGHBOUR_DEALS / seats).fit(np.zeros(count))
    order = np.argsort(-rough, kind="stable")
    linked = np.concatenate([pairs, np.column_stack([order[:-1], order[1:]])])
    prior = np.full((count - 1, seats), NEIGHBOUR_DEALS / seats)
    estimate = _Likelihood(linked, np.concatenate([totals, prior])).fit(rough)

    random = np.random.default_rng(SEED)
    observed = resample(places, random, resamples)
    prior_draws = random.gamma(prior, size=(resamples, *prior.shape))
    resampled = _Likelihood(linked, np.concatenate([observed, prior_draws], axis=1)).refit(estimate)

    order, points = np.argsort(-estimate, kind="stable"), DOUBLING / np.log(2)
    units = [places[:, (pairs == strategy).any(axis=1)].any(axis=(1, 2)).sum() for strategy in range(count)]
    return Ratings(estimate * points, resampled * points, np.array(units), order, _sweeps(pairs, totals, order))


class _Likelihood:
    """The likelihood of `counts[rung, place]`, or of a stack of such counts, given log strengths.

    The first log strength is held at 0, and `free` is the others.
    """

    def __init__(self, pairs: Indices, counts: Floats) -> None:
        free = np.eye(pairs.max() + 1)[:, 1:]
        self.design = free[pairs[:, 0]] - free[pairs[:, 1]]
        self.taken = counts[..., :-1]  # the last place is never contested
        self.contested = np.cumsum(counts[..., ::-1], axis=-1)[..., :0:-1]
        self.log_rivals = np.log(np.arange(self.taken.shape[-1], 0, -1))

    def fit(self, start: Floats) -> Floats:
        """Return the log strengths with the greatest likelihood."""
        derivatives = {"jac": self._gradient, "hess": self._hessian}
        found = minimize(self._negative_log_likelihood, start[1:], method="trust-exact", tol=CONVERGED, **derivatives)
        return np.concatenate([[0.0], found.x])

    def refit(self, near: Floats) -> Floats:
        """Fit the whole stack at once, by Newton's method. No step moves a log odds by over 1, so none overshoots."""
        free = np.tile(near[1:], (len(self.taken), 1))
        for _ in range(MAX_NEWTON_STEPS):
            hessian = self._hessian(free) + CONVERGED**2 * np.eye(len(near) - 1)
            step = np.linalg.solve(hessian, self._gradient(free)[..., None])[..., 0]
            size = np.abs(step @ self.design.T).max(axis=1, keepdims=True)
            free -= step / np.maximum(size, 1)
            if size.max() < CONVERGED:
                break
        return np.column_stack([np.zeros(len(free)), free])

    def _log_odds(self, free: Floats) -> Floats:
        """Return the log odds that the challenger takes each place, given that it took no earlier one."""
        odds: Floats = (free @ self.design.T)[..., None] - self.log_rivals
        return odds

    def _negative_log_likelihood(self, free: Floats) -> float:
        odds = self._log_odds(free)
        return -float((self.taken * log_expit(odds) + (self.contested - self.taken) * log_expit(-odds)).sum())

    def _gradient(self, free: Floats) -> Floats:
        gradient: Floats = (self.contested * expit(self._log_odds(free)) - self.taken).sum(axis=-1) @ self.design
        return gradient

    def _hessian(self, free: Floats) -> Floats:
        chance = expit(self._log_odds(free))
        information = (self.contested * chance * (1 - chance)).sum(axis=-1)
        hessian: Floats = (self.design.T * information[..., None, :]) @ self.design
        return hessian


def _sweeps(pairs: Indices, totals: Floats, order: Indices) -> NDArray[np.bool_]:
    ever_ahead = np.zeros((len(order), len(order)), dtype=np.bool_)
    ever_ahead[pairs[:, 0], pairs[:, 1]] = totals[:, :-1].any(axis=1)
    ever_ahead[pairs[:, 1], pairs[:, 0]] = totals[:, 1:].any(axis=1)
    return np.array([not ever_ahead[np.ix_(order[cut:], order[:cut])].any() for cut in range(1, len(order))])
