"""Plackett-Luce ratings from rungs, where one challenger meets a table of one other strategy.

In that model the places are given out from the first down, each to one of the seats left, in proportion to strength.
The opponents are alike, so all that a finishing order tells is the challenger's place.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from analysis.intervals import Floats

Indices = NDArray[np.int64]

DOUBLING = 100
"""So many points of rating double the odds of finishing ahead."""
PRIOR_DEALS = 0.5
"""Neighbours in the ranking are taken to have also played so many deals as equals, which keeps a sweep finite."""
FAINT = 0.01
"""The share of that prior that every rung gets in a first fit, which only finds out who the neighbours are."""
RESAMPLES = 1000
SEED = 1


@dataclass(frozen=True)
class Ratings:
    """Only differences mean anything. Strategies are numbered from 0."""

    best: Floats
    resampled: Floats
    """A row of ratings for each resampling of the deals."""
    order: Indices
    """The strongest first."""
    swept: NDArray[np.bool_]
    """For each but the last of `order`: no strategy after it ever beat or tied it, or one before it."""


def rate(pairs: Indices, places: Floats, resamples: int = RESAMPLES) -> Ratings:
    """`pairs[rung]` is a challenger and its opponent, and the rungs link all the strategies.

    `places[unit, rung, place]` is how often the challenger came in that place, counted in deals. A unit is a deal or a
    group of deals, and is the same in every rung, so that rungs which share their luck are resampled together.

    Resampling gives each unit a random weight (Rubin's Bayesian bootstrap, 1981). The prior's deals get one too, and
    that is what keeps an interval open when every real deal went the same way.
    """
    totals, seats = places.sum(axis=0), places.shape[2]
    rough = _fit(pairs, totals + FAINT * PRIOR_DEALS / seats, np.zeros(pairs.max() + 1))
    order = np.argsort(-rough, kind="stable")
    linked = np.concatenate([pairs, np.column_stack([order[:-1], order[1:]])])
    prior = np.full((len(order) - 1, seats), PRIOR_DEALS / seats)
    best = _fit(linked, np.concatenate([totals, prior]), rough)

    random = np.random.default_rng(SEED)
    weighted = np.tensordot(random.exponential(size=(resamples, len(places))), places, axes=1)
    resampled = np.array([_fit(linked, np.concatenate([counts, random.gamma(prior)]), best) for counts in weighted])
    order = np.argsort(-best, kind="stable")
    points = DOUBLING / np.log(2)
    return Ratings(best * points, resampled * points, order, _sweeps(pairs, totals, order))


def _fit(pairs: Indices, counts: Floats, start: Floats) -> Floats:
    """The log strengths under which the challengers' places are likeliest. The first strategy's is 0."""
    strategies = np.eye(len(start))[:, 1:]
    design = strategies[pairs[:, 0]] - strategies[pairs[:, 1]]
    taken = counts[:, :-1]  # the last place is never contested
    contested = np.cumsum(counts[:, ::-1], axis=1)[:, :0:-1]
    log_rivals = np.log(np.arange(taken.shape[1], 0, -1))

    def log_odds(strengths: Floats) -> Floats:
        """That the challenger takes each place, if it has none yet."""
        odds: Floats = (design @ strengths)[:, None] - log_rivals
        return odds

    def misfit(strengths: Floats) -> tuple[float, Floats]:
        odds = log_odds(strengths)
        likelihood = (taken * log_expit(odds) + (contested - taken) * log_expit(-odds)).sum()
        return -likelihood, (contested * expit(odds) - taken).sum(axis=1) @ design

    def curvature(strengths: Floats) -> Floats:
        odds = log_odds(strengths)
        information: Floats = (design.T * (contested * expit(odds) * expit(-odds)).sum(axis=1)) @ design
        return information

    found = minimize(misfit, start[1:], jac=True, hess=curvature, method="trust-exact", options={"gtol": 1e-6})
    return np.concatenate([[0.0], found.x])


def _sweeps(pairs: Indices, totals: Floats, order: Indices) -> NDArray[np.bool_]:
    ever_ahead = np.zeros((len(order), len(order)), dtype=np.bool_)
    ever_ahead[pairs[:, 0], pairs[:, 1]] = totals[:, :-1].any(axis=1)
    ever_ahead[pairs[:, 1], pairs[:, 0]] = totals[:, 1:].any(axis=1)
    return np.array([not ever_ahead[np.ix_(order[cut:], order[:cut])].any() for cut in range(1, len(order))])
