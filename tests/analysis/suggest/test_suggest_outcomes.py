"""What counts as a fix, from made-up figures and forks."""

import numpy as np
import polars as pl
import pytest

from analysis.cards.intervals import judge_value
from analysis.format.cards import FRESH_DEALS, TrialLogs
from analysis.format.logs import Logs
from analysis.suggest.changes import paired_changes
from analysis.suggest.tables import outcome_of


def outcome(before, after, change, decision="edit"):
    """Each figure is the two ends of its interval, and the tolerance is 1."""
    ends = pl.DataFrame([before, after], ["low", "high"], orient="row").with_columns(positions=500)
    verdicts = ends.select(judge_value("value", 1.0)).to_series()
    row = {"before": np.mean(before), "value": np.mean(after), "change_low": change[0], "change_high": change[1]}
    row |= {"before_verdict": verdicts[0], "verdict": verdicts[1], "positions": 500, "tolerance": 1.0}
    return outcome_of(decision, row)


@pytest.mark.parametrize(
    ("before", "after", "change", "expected"),
    [
        ((-3.0, -2.0), (-0.6, 0.2), (1.8, 2.8), "fixed"),
        ((2.0, 3.0), (-0.6, 0.2), (-3.2, -2.2), "fixed"),
        ((-1.5, -0.3), (-1.2, -0.2), (-0.1, 0.5), "not shown unfair"),
        ((-1.9, -0.9), (-0.3, 0.3), (1.0, 1.8), "not shown unfair"),
        ((-3.0, -2.0), (-1.2, -0.2), (1.3, 2.3), "unconfirmed"),
        ((-1.7, -1.1), (-0.9, -0.5), (-0.1, 1.5), "unconfirmed"),
        ((-3.0, -2.0), (-1.8, -0.8), (0.7, 1.7), "not fixed"),
    ],
)
def test_a_fix_needs_an_unfair_card_a_real_change_and_a_fair_card(before, after, change, expected):
    assert outcome(before, after, change) == expected


@pytest.mark.parametrize(("before", "expected"), [((2.0, 3.0), "no small edit"), ((0.8, 1.8), "not shown unfair")])
def test_a_card_without_an_edit_is_flagged_only_if_it_is_shown_to_be_unfair(before, expected):
    assert outcome(before, (1.0, 2.0), (None, None), "no small edit") == expected


class MadeUpTrial(TrialLogs):
    """One arm, whose value in each game is given, in files of 70 games."""

    def __init__(self, arm, values):
        starts = range(0, len(values), 70)
        Logs.__init__(self, None, {str(start): range(start, min(len(values), start + 70)) for start in starts})
        self.arms, self.values = [arm], values

    def read(self, _table, names, _columns):
        games = np.concatenate([self.chunks[name] for name in names])
        rows = pl.DataFrame({"deal": 5 * FRESH_DEALS + games, "round": 1, "deck": ""})
        zero = rows.with_columns(arm=pl.lit("zero"), weight=1.0, lead=0.0)
        own = rows.with_columns(arm=pl.lit(self.arms[0]), weight=0.0, lead=pl.Series(self.values[games]))
        return pl.concat([zero, own])


def change_of(before, after):
    return paired_changes(MadeUpTrial("old", before), MadeUpTrial("new", after), [("old", "new")]).row(0)


def test_the_luck_that_both_trials_share_cancels_in_the_change(monkeypatch):
    """Unpaired, the interval would reach 1.96 * 7 * (2 / 400) ** 0.5, which is about 1."""
    monkeypatch.setattr("analysis.format.logs.BATCH_GAMES", 100)
    luck = np.random.default_rng(0).normal(0, 7, 400)
    change, low, high = change_of(luck + 2, luck + 1.5)
    assert (change, -0.6 < low < high < -0.4) == (pytest.approx(-0.5), True)


def test_the_interval_of_the_change_covers_the_truth_when_one_trial_is_longer():
    random, covered = np.random.default_rng(1), 0
    for _ in range(100):
        luck = random.normal(0, 7, 140)
        _, low, high = change_of(luck[:70] + random.normal(2, 2, 70), luck + random.normal(0, 2, 140))
        covered += low < -2 < high
    assert 89 <= covered <= 99
