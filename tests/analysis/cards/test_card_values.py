"""The statistics of card values, on made-up forks whose truth is known."""

import numpy as np
import polars as pl
import pytest

from analysis.cards.differences import differences
from analysis.cards.intervals import card_intervals, judge_value
from analysis.stats.deal_sums import sum_by_deal


class MadeUp:
    """Each position has luck that all arms share, and each arm has its own, which is often none and has long tails."""

    def __init__(self, worth, positions, seed, copies=1):
        random, shape = np.random.default_rng(seed), (positions, len(worth))
        own = random.standard_t(5, shape) * 5 * (random.random(shape) < 0.6)
        self.arms = [f"card {index:03}" for index in range(len(worth))]
        rows = {
            "deal": np.arange(positions).repeat(len(worth)),
            "arm": self.arms * positions,
            "lead": (random.normal(0, 9, (positions, 1)) + own + worth).ravel(),
        }
        once = pl.DataFrame(rows).with_columns(round=1, deck=pl.lit(""), weight=1 / len(worth) / copies)
        self.rows = pl.concat([once] * copies)

    def forks(self, *_columns):
        yield self.rows


def values(trial):
    sums = sum_by_deal(differences(trial, []), ["arm"], {"value": pl.col("value")})
    return card_intervals(sums, ["arm"], ["value"]).with_columns(verdict=judge_value("value", 1.0))


def test_all_of_a_decks_intervals_cover_the_truth_about_95_times_in_100():
    worth = np.linspace(-2, 2, 25)
    tables = [values(MadeUp(worth, 120, seed)) for seed in range(200)]
    covered = [((table["low"].to_numpy() < worth) & (worth < table["high"].to_numpy())).all() for table in tables]
    assert 0.915 <= np.mean(covered) <= 0.99


def test_intervals_on_wins_hold_where_few_positions_change_the_winner():
    """Each of 40 cards turns one loss in ten into a win, so one in eight shows no change in 20 positions."""
    rows = pl.DataFrame({"deal": np.arange(20).repeat(40), "arm": np.tile(np.arange(40), 20)})
    covered = []
    for seed in range(60):
        wins = rows.with_columns(win=np.random.default_rng(seed).random(800) < 0.1)
        table = card_intervals(sum_by_deal([wins], ["arm"], {"win": pl.col("win")}), ["arm"], ["win"])
        covered.append(table.select(((pl.col("win_low") < 0.1) & (pl.col("win_high") > 0.1)).all()).item())
    assert np.mean(covered) >= 0.9


def test_a_fair_deck_is_rarely_accused():
    """Plain 5% tests would accuse 8 of its cards in an average study."""
    verdicts = [values(MadeUp(np.zeros(163), 150, seed))["verdict"] for seed in range(40)]
    assert sum((~each.is_in(["fair", "unresolved"])).sum() for each in verdicts) <= 5


def test_rows_duplicated_within_their_deal_do_not_shrink_an_interval():
    once, twice = (values(MadeUp(np.zeros(5), 50, 1, copies)) for copies in (1, 2))
    assert twice.select("low", "high").to_numpy() == pytest.approx(once.select("low", "high").to_numpy())


@pytest.mark.parametrize(
    ("low", "high", "positions", "verdict"),
    [
        (1.1, 2, 500, "strong"),
        (-3, -1.1, 500, "weak"),
        (-0.9, 0.9, 500, "fair"),
        (0.2, 0.9, 500, "fair"),
        (0.2, 1.4, 500, "leans strong"),
        (1.0, 1.4, 500, "leans strong"),
        (-1.4, -0.1, 500, "leans weak"),
        (-0.2, 1.1, 500, "unresolved"),
        (0, 0, 3, "unresolved"),
        (None, None, 0, "unresolved"),
    ],
)
def test_a_verdict_sets_the_whole_interval_against_the_tolerance(low, high, positions, verdict):
    row = pl.DataFrame(
        {"low": [low], "high": [high], "positions": positions}, {"low": float, "high": float, "positions": int}
    )
    assert row.select(judge_value("value", 1.0)).item() == verdict
