import numpy as np
import pytest

from analysis.probe import variance
from analysis.probe.variance import VarianceComponents

SEATS, REPLAYS = 4, 8


@pytest.fixture(autouse=True)
def _resample_cheaply(monkeypatch):
    monkeypatch.setattr(variance, "RESAMPLES", 200)
    monkeypatch.setattr(variance, "MAX_UNITS", 50)


def split_of(random, deals, deal, seat, play):
    """Of leads, which add up to 0 in a game, with these variances."""

    def leads(variance, *shape):
        draws = random.normal(size=(*shape, SEATS))
        return (draws - draws.mean(axis=-1, keepdims=True)) * np.sqrt(variance * SEATS / (SEATS - 1))

    results = leads(deal, deals, 1) + np.sqrt(seat) * np.array([1, -1, 1, -1]) + leads(play, deals, REPLAYS)
    cells, (number, group) = VarianceComponents(SEATS, 0), np.divmod(np.arange(deals * SEATS), SEATS)
    means, variances = results.mean(axis=1).ravel(), results.var(axis=1, ddof=1).ravel()
    cells.add(number, group, means, variances, np.full(len(means), REPLAYS))
    return cells.split()


@pytest.mark.parametrize("truth", [(0.3, 0.1, 0.6), (0.0, 0.0, 1.0)])
def test_the_components_are_unbiased_with_few_deals(truth):
    random = np.random.default_rng(1)
    mean = np.mean([split_of(random, 4, *truth).variance for _ in range(1000)], axis=0)
    assert mean == pytest.approx(truth, abs=0.015)


@pytest.mark.parametrize("deals", [30, 200])
def test_about_95_in_100_intervals_cover_the_planted_shares(deals):
    random, truth = np.random.default_rng(2), np.array([0.25, 0.1, 0.65])
    splits = [split_of(random, deals, *truth) for _ in range(300)]
    covered = np.mean([(split.low <= truth) & (truth <= split.high) for split in splits], axis=0)
    assert covered == pytest.approx([0.95] * 3, abs=0.04)


def test_fair_seats_are_rarely_accused():
    random = np.random.default_rng(3)
    assert np.mean([split_of(random, 40, 0.3, 0, 0.7).low[1] > 0 for _ in range(100)]) <= 0.05


def test_too_little_data_gives_no_interval_or_no_split():
    random = np.random.default_rng(4)
    assert np.isnan(split_of(random, 3, 1, 1, 1).low).all()
    assert split_of(random, 1, 1, 1, 1) is None
    assert split_of(random, 50, 0, 0, 0) is None
