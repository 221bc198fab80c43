"""Runs that a pilot sizes, and the precision that is offered to settle a verdict, on made-up wins."""

import numpy as np
import polars as pl
import pytest

from analysis.stats.intervals import DealSums, critical_t, share_interval
from analysis.stats.paired import PairedSums
from analysis.stats.precision import deals_for, largest_variance, precision_to_settle

REPEATS = 120


def sized(pilot, precision):
    """The deals for a pilot that has a row for each deal and a column for each rate."""
    rows = pl.DataFrame({"rate": np.tile(np.arange(pilot.shape[1]), len(pilot)), "win": pilot.ravel()})
    return deals_for(largest_variance(rows, len(pilot)), precision)


def interval(wins, comparisons=1):
    """Each seat's interval, from its number of wins in the last axis."""
    wins = wins.astype(float)
    return np.array(share_interval(DealSums.one_per_deal(wins.sum(-1, keepdims=True), wins, wins), comparisons))


def test_one_seat_of_four_to_within_a_point_takes_about_7200_games():
    assert deals_for(0.25 * 0.75, 0.01) == 7587  # 1.96 ** 2 x (1,875 + 100)


@pytest.mark.parametrize("truth", [(0.31, 0.28, 0.23, 0.18), (0.5, 0.5), (0.97, 0.03)])
def test_the_seats_are_covered_95_times_in_100_and_reach_about_the_precision(truth):
    random, covered, reaches = np.random.default_rng(1), [], []
    for _ in range(REPEATS // 4):
        wins = random.multinomial(sized(random.multinomial(1, truth, 120).astype(float), 0.02), truth, 100)
        low, high = interval(wins)
        covered.append((low < truth) & (truth < high))
        reaches.append((high - low).max(1) / 2)
    assert 0.94 <= np.mean(covered) <= 0.965
    assert 0.015 < np.median(reaches) < 0.02
    assert np.quantile(reaches, 0.9) < 0.022


@pytest.mark.parametrize("differing", [0.01, 0.4])
def test_a_change_is_covered_and_reaches_about_the_precision_even_if_it_is_rare(differing):
    """Of the deals that differ, three in four are a win gained."""
    random, covered, reaches = np.random.default_rng(2), [], []

    def changes(deals):
        return random.choice([1.0, -1.0, 0.0], (deals, 1), p=[0.75 * differing, 0.25 * differing, 1 - differing])

    for _ in range(REPEATS):
        after, sums = changes(sized(changes(240), 0.02)), PairedSums(1)
        sums.add(0 * after, after)
        change, error, deals = sums.changes(same=False).row(0)
        reaches.append(error * critical_t(deals - 1))
        covered.append(abs(change - differing / 2) < reaches[-1])
    assert np.mean(covered) >= 0.92
    assert 0.012 < np.median(reaches) < 0.02
    assert np.quantile(reaches, 0.9) < 0.022


def test_a_rate_that_one_deal_in_four_has_needs_four_times_the_deals():
    rows = pl.DataFrame({"rate": 0, "win": [0.0, 1.0] * 50})
    assert largest_variance(rows, 400) == pytest.approx(4 * largest_variance(rows, 100))


@pytest.mark.parametrize("played", [200, 2000, 20_000])
def test_the_precision_offered_settles_most_undecided_seats(played):
    """The least fair seat is anywhere up to twice the tolerance from an equal share."""
    random, settled = np.random.default_rng(3), []

    def is_settled(wins):
        low, high = interval(wins, 4) - 0.25
        return (low > 0.025).any() or (high < -0.025).any() or ((low > -0.025) & (high < 0.025)).all()

    while len(settled) < REPEATS:
        truth = 0.25 + random.uniform(0, 0.05) * np.array([3, -1, -1, -1]) / 3
        if not is_settled(wins := random.multinomial(played, truth)):
            reach = np.diff(interval(wins), axis=0).max() / 2
            precision = precision_to_settle(abs(wins / played - 0.25).max(), 0.025, reach, 4)
            settled.append(is_settled(random.multinomial(deals_for(0.25 * 0.75, precision), truth)))
    assert np.mean(settled) > 0.6
