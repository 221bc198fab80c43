"""The choice of head starts, from win rates that follow the model exactly."""

import numpy as np
import pytest
from scipy.special import softmax

from analysis.suggest.seats import outcome_of
from sim.studies.suggest.head_starts import Outcome, fit, proposals


def trials(strengths, worths, given=None):
    """The game as it is, and then with 2 of each extra for the last seat."""
    given = np.zeros((len(strengths), len(worths)), int) if given is None else np.array(given)
    last = np.arange(len(strengths)) == len(strengths) - 1
    tried = [given, *(given + 2 * np.outer(last, kind) for kind in np.eye(len(worths), dtype=int))]
    return [Outcome(amounts, softmax(strengths + amounts @ worths), 100_000) for amounts in tried]


def test_the_worth_of_each_extra_is_recovered():
    strengths, worths = fit(trials([0.3, 0.1, 0, -0.2], [0.1, 0, 0.25]))
    assert worths == pytest.approx([0.1, 0, 0.25], abs=0.001)
    assert strengths - strengths[2] == pytest.approx([0.3, 0.1, 0, -0.2], abs=0.001)


def test_one_kind_of_extra_in_the_smallest_amounts_is_preferred():
    best = proposals(trials([0.6, 0.4, 0.2, 0], [0.1, 0.2, 0]))[0]
    assert best.amounts.tolist() == [[0, 0, 0], [0, 1, 0], [0, 2, 0], [0, 3, 0]]


def test_two_kinds_are_used_when_neither_alone_comes_near_enough():
    best = proposals(trials([0.8, 0.5, 0.3], [0.3, 0.5]))[0]
    assert best.amounts.tolist() == [[0, 0], [1, 0], [0, 1]]


def test_an_extra_that_causes_the_unfairness_is_taken_away_and_one_that_every_seat_has_is_kept():
    best = proposals(trials([0, 0, 0], [0.2, 0.01], given=[[3, 1], [0, 1], [0, 1]]))[0]
    assert best.amounts.tolist() == [[0, 1], [0, 1], [0, 1]]


def test_a_refinement_starts_from_what_the_best_trial_really_did():
    """3 should have evened the seats, and left the second short by what about 1 more is worth."""
    played = trials([0.9, 0], [0.3])
    anchor = Outcome(np.array([[0], [3]]), softmax([0.3, 0]), 1000)
    assert [proposals(played, each)[0].amounts[1, 0] for each in (None, anchor)] == [3, 4]


def test_extras_that_do_nothing_give_no_proposal():
    assert proposals(trials([0.5, 0], [0, -0.1])) == []


@pytest.mark.parametrize(
    ("first", "outcome"),
    [
        ({}, "fixed"),
        ({"verdict": "leans strong"}, "unconfirmed"),
        ({"change_high": 0.01}, "unconfirmed"),
        ({"change_low": 0.01, "change_high": 0.02}, "unconfirmed"),
        ({"win": 0.56}, "not fixed"),
        ({"check_verdict": "leans strong"}, "not shown unfair"),
        ({"check_verdict": "fair"}, "fair"),
    ],
)
def test_seats_are_fixed_only_if_shown_to_be_unfair_to_have_moved_and_to_be_fair(first, outcome):
    seat = {"tolerance": 0.05, "win": 0.5, "verdict": "fair", "change": -0.1, "change_low": -0.2, "change_high": -0.05}
    assert outcome_of([seat | {"check_verdict": "strong"} | first, seat | {"check_verdict": "fair"}]) == outcome
