"""Paired changes, on made-up figures whose truth is known."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

from analysis.stats.paired import PairedSums, judge_changes

REPEATS = 2000


def changes(before, after, same=False, tolerance=1.0, batch=None):
    """Each column is a measure."""
    pair, batch = PairedSums(before.shape[1]), batch or len(before)
    for start in range(0, len(before), batch):
        pair.add(before[start : start + batch], after[start : start + batch])
    return judge_changes(pair.changes(same).with_columns(tolerance=pl.lit(tolerance), share=False))


def covered(table, truth):
    return table.select((pl.col("low") <= truth) & (truth <= pl.col("high"))).to_series().mean()


def correlated(random, deals, measures=REPEATS, change=0.0):
    luck = random.normal(50, 6, (deals, measures))
    return luck + random.normal(0, 2, luck.shape), luck + change + random.normal(0, 2, luck.shape)


def test_about_95_in_100_intervals_cover_a_change_between_correlated_sides():
    assert 0.94 < covered(changes(*correlated(np.random.default_rng(1), 600, change=0.7)), 0.7) < 0.965


def test_the_luck_that_the_sides_share_cancels():
    table = changes(*correlated(np.random.default_rng(2), 2000, 20))
    assert (table["high"] - table["change"]).mean() == pytest.approx(1.96 * np.sqrt(8 / 2000), rel=0.03)


def test_the_very_same_game_gives_the_interval_of_a_paired_t_test():
    before, after = correlated(np.random.default_rng(3), 15, 1, change=2)
    expected = stats.ttest_rel(after[:, 0], before[:, 0]).confidence_interval()
    assert changes(before, after, same=True, batch=4).select("low", "high").row(0) == pytest.approx(tuple(expected))


def test_intervals_cover_where_the_sides_have_a_figure_in_partly_different_deals():
    random = np.random.default_rng(4)
    before, after = correlated(random, 600, change=-1)
    before[random.random(before.shape) < 0.3], after[random.random(after.shape) < 0.6] = np.nan, np.nan
    assert 0.935 < covered(changes(before, after), -1) < 0.965


@pytest.mark.parametrize("deals_changed", [0.5, 2, 4.5, 10])
def test_intervals_cover_a_change_so_rare_that_it_often_shows_in_no_deal(deals_changed):
    random, deals = np.random.default_rng(5), 400
    before = (random.random((deals, REPEATS)) < 0.5).astype(float)
    after = np.maximum(before, random.random(before.shape) < 2 * deals_changed / deals)
    assert covered(changes(before, after), deals_changed / deals) > 0.92


def test_equal_figures_give_exactly_0_only_in_the_very_same_game():
    figures = np.random.default_rng(6).random((50, 3)) / 3
    assert (
        changes(figures, figures, same=True).select("change", "low", "high", "verdict").rows()
        == [(0, 0, 0, "same")] * 3
    )
    assert changes(figures, figures).select((pl.col("low") < 0) & (pl.col("high") > 0)).to_series().all()


def test_of_many_unchanged_measures_one_is_seldom_said_to_have_moved():
    random = np.random.default_rng(7)
    tables = [changes(*correlated(random, 300, 30)) for _ in range(100)]
    assert sum(table["verdict"].str.contains("higher|lower").any() for table in tables) <= 9


@pytest.mark.parametrize(
    ("change", "deals", "verdict"),
    [
        (3, 4000, "higher"),
        (-3, 4000, "lower"),
        (0.5, 4000, "slightly higher"),
        (-0.5, 4000, "slightly lower"),
        (0, 4000, "level"),
        (0, 20, "unresolved"),
        (30, 19, "unresolved"),
    ],
)
def test_a_verdict_goes_by_0_and_the_tolerance(change, deals, verdict):
    assert changes(*correlated(np.random.default_rng(8), deals, 1, change))["verdict"].item() == verdict


def test_the_deals_that_an_unresolved_row_asks_for_settle_it():
    random = np.random.default_rng(9)
    growth = changes(*correlated(random, 400, 40), tolerance=0.3)["growth"].mean()
    for change in (0, 0.15):
        again = changes(*correlated(random, round(400 * growth * 1.1), 40, change), tolerance=0.3)
        assert "unresolved" not in again["verdict"]
