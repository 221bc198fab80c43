"""Splitting the variance of a result between the deal, the seat and the play, from replays of each deal.

A cell is one seat's replays of one deal. Their variance is the play's. Cell means vary from deal to deal by the deal's
variance, plus the play's over the number of replays. The seat's is the mean square of the seats' distances from par,
less what the error of each mean adds to it. All three estimates are unbiased, so a true 0 may come out below 0.
"""

from dataclasses import dataclass

import numpy as np

from analysis.stats.intervals import MAX_UNITS, RESAMPLES, SEED, Floats, Indices, percentile_interval, resample

SOURCES = ("deal", "seat", "play")
FEWEST_DEALS = 30
"""With fewer deals there is no interval, since resampling so few gives intervals that miss too often."""


@dataclass(frozen=True)
class VarianceShares:
    """A result's variance by source, and each source's share with its interval. Each array follows SOURCES."""

    variance: Floats
    share: Floats
    low: Floats
    high: Floats


class VarianceComponents:
    """Running sums from which the variance of one result is split between its sources."""

    def __init__(self, groups: int, par: float | None) -> None:
        """The groups are seats, whose results average `par`. Without one, their own differences are left out."""
        self.par = par
        self._sums = np.zeros((MAX_UNITS, groups, 5))

    def add(self, deal: Indices, group: Indices, mean: Floats, variance: Floats, replays: Floats) -> None:
        """Add a batch of cells, each with the mean and the variance of its replays."""
        terms = np.column_stack([np.ones_like(mean), mean, mean**2, variance, variance / replays])
        np.add.at(self._sums, (deal % MAX_UNITS, group), terms)

    def split(self) -> VarianceShares | None:
        """Return each source's share, or None if no group has two deals or the result never varied."""
        sums = self._sums[:, self._sums[..., 0].sum(axis=0) > 1]
        sums = sums[sums[..., 0].any(axis=1)]
        if not sums.size:
            return None
        variance = self._components(sums.sum(axis=0))
        kept = np.maximum(variance, 0)
        if kept.sum() < 1e-12:
            return None
        share = kept / kept.sum()
        low, high = self._interval_offsets(sums) + variance / variance.sum()
        return VarianceShares(variance, share, np.clip(low, 0, share), np.clip(high, share, 1))

    def _components(self, totals: Floats) -> Floats:
        """Return the variance of each source, from `totals[..., group, term]`."""
        deals, means, squares, play, error = np.moveaxis(totals, -1, 0)
        between = (squares - means**2 / deals) / (deals - 1)
        seat = np.zeros_like(deals) if self.par is None else (means / deals - self.par) ** 2 - between / deals
        by_group = np.stack([between - error / deals, seat, play / deals], axis=-1)
        components: Floats = (by_group * deals[..., None]).sum(axis=-2) / deals.sum(axis=-1)[..., None]
        return components

    def _interval_offsets(self, sums: Floats) -> Floats:
        """Return how far each share's interval extends down and up, from a Bayesian bootstrap of the deals.

        It is measured from the resamples' own mean, since they take each seat's error for a real advantage.
        """
        if len(sums) < FEWEST_DEALS:
            return np.full((2, len(SOURCES)), np.nan)
        totals = resample(sums, np.random.default_rng(SEED), RESAMPLES)
        totals *= (sums[..., 0].sum(axis=0) / totals[..., 0])[..., None]
        components = self._components(totals)
        shares = components / np.maximum(components.sum(axis=1, keepdims=True), 1e-12)
        widening = np.sqrt((len(sums) + 1) / (len(sums) - 1))
        offsets: Floats = percentile_interval(shares, len(sums) - 1, widening) - shares.mean(axis=0)
        return offsets
