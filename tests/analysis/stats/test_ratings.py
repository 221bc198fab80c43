"""The ratings against made-up results whose truth is known."""

import numpy as np
import pytest
from scipy.optimize import minimize

from analysis.stats.ratings import fit_ratings

SEATS = 4
CHAIN = np.array([[1, 0], [2, 1], [2, 0]])
PAIR = CHAIN[:1]
TRUTH = np.array([0, 150, 250])


def made_up(random, ratings, pairs, deals, shared=0.6):
    """A seat's log strength plus Gumbel noise ranks as Plackett-Luce does. Many of a deal's games share their noise."""
    places = np.zeros((max(deals), len(pairs), SEATS))
    luck = random.gumbel(size=(max(deals), SEATS))
    for rung, ((challenger, opponent), count) in enumerate(zip(pairs, deals, strict=True)):
        for _ in range(SEATS):
            noise = np.where(random.random((count, 1)) < shared, luck[:count], random.gumbel(size=(count, SEATS)))
            own = noise[:, :1] + (ratings[challenger] - ratings[opponent]) / 100 * np.log(2)
            places[np.arange(count), rung, (noise[:, 1:] > own).sum(axis=1)] += 1 / SEATS
    return places


def test_known_strengths_are_recovered():
    ratings = fit_ratings(CHAIN, made_up(np.random.default_rng(1), TRUTH, CHAIN, [20_000] * 3), resamples=10)
    assert ratings.estimate - ratings.estimate[0] == pytest.approx(TRUTH, abs=4)
    assert (ratings.order.tolist(), ratings.swept.tolist()) == ([2, 1, 0], [False, False])


def test_twice_as_many_wins_as_losses_is_a_hundred_points():
    assert fit_ratings(PAIR, np.array([[[20_000.0, 10_000.0]]])).gap(1, 0)[0] == pytest.approx(100, abs=0.01)


def test_the_fit_is_that_of_the_textbook_likelihood_of_whole_orders():
    counts = np.array([[9, 4, 2, 1], [3, 5, 6, 2], [8, 1, 1, 6]]) * 1e4

    def negative_log_likelihood(free):
        strengths, total = np.exp([0, *free]), 0
        for (challenger, opponent), places in zip(CHAIN, counts, strict=True):
            for place, count in enumerate(places):
                order = strengths[[challenger if seat == place else opponent for seat in range(SEATS)]]
                total -= count * sum(np.log(order[seat] / order[seat:].sum()) for seat in range(SEATS))
        return total / counts.sum()

    assert fit_ratings(CHAIN, counts[None]).estimate[1:] == pytest.approx(
        100 * minimize(negative_log_likelihood, [0, 0]).x / np.log(2), abs=0.05
    )


@pytest.mark.parametrize("deals", [[200, 60, 60], [40, 10, 4]], ids=["many deals", "few deals"])
def test_about_95_percent_of_intervals_cover_the_truth(deals):
    random, covered = np.random.default_rng(2), []
    for _ in range(150):
        ratings = fit_ratings(CHAIN, made_up(random, TRUTH, CHAIN, deals), resamples=300)
        for one, other in CHAIN:
            _, low, high = ratings.gap(one, other)
            covered.append(low <= TRUTH[one] - TRUTH[other] <= high)
    assert 0.915 <= np.mean(covered) <= 0.98


def test_rungs_that_share_their_luck_are_resampled_together():
    """Two strategies with the same result on every deal are known to be equal, however unsure each is of the third."""
    places = made_up(np.random.default_rng(3), TRUTH, PAIR, [400]).repeat(2, axis=1)
    ratings = fit_ratings(np.array([[1, 0], [2, 0]]), places)
    (_, low, high), (_, least, most) = ratings.gap(2, 1), ratings.gap(1, 0)
    assert high - low < (most - least) / 4


def test_a_sweep_is_finite_and_open_and_more_deals_raise_its_lower_bound():
    few, many = (fit_ratings(PAIR, np.tile([1.0, 0, 0, 0], (deals, 1, 1))) for deals in (50, 800))
    gap, low, high = few.gap(1, 0)
    assert 0 < low < gap - 100 < gap + 100 < high < 10_000
    assert few.swept.tolist() == [True]
    assert many.gap(1, 0)[1] - low == pytest.approx(400, abs=60)  # 16 times the deals is four doublings


def test_one_upset_across_a_gap_ends_its_sweep():
    places = np.tile([1.0, 0, 0, 0], (20, 3, 1))
    assert fit_ratings(CHAIN, places).swept.tolist() == [True, True]
    places[0, 0] = [0.75, 0.25, 0, 0]
    assert fit_ratings(CHAIN, places).swept.tolist() == [True, False]
    places[0, 2] = [0.75, 0.25, 0, 0]
    assert fit_ratings(CHAIN, places).swept.tolist() == [False, False]
