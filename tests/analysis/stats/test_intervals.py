import numpy as np
import polars as pl
import pytest
from scipy import stats

from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate

REPEATS = 1500


def intervals(values, share):
    """One estimate for each repeat, from values by repeat, deal and row. NaN stands for no row."""
    repeat, deal, _ = np.indices(np.shape(values))
    rows = pl.DataFrame({"repeat": repeat.ravel(), "deal": deal.ravel(), "y": np.ravel(values).astype(float)})
    sums = sum_by_deal([rows.fill_nan(None)], ["repeat"], {"y": pl.col("y")})
    return estimate(sums, ["y"] if share else [])


def coverage(estimates, truth):
    return ((estimates["low"] <= truth) & (truth <= estimates["high"])).mean()


def test_independent_trials_get_wilsons_interval():
    found = intervals([[[1]] * 300 + [[0]] * 700], share=True)
    wilson = stats.binomtest(300, 1000).proportion_ci(method="wilson")
    assert found.select("value", "low", "high").row(0) == pytest.approx((0.3, wilson.low, wilson.high), abs=1e-4)


def test_independent_values_get_students_interval():
    # Mean 14, standard error sqrt(10 / 5), and t = 2.776 for 4 degrees of freedom.
    found = intervals([[[10], [12], [14], [16], [18]]], share=False)
    assert found.select("low", "high").row(0) == pytest.approx((14 - 3.926, 14 + 3.926), abs=1e-3)


@pytest.mark.parametrize("deals", [25, 150])
@pytest.mark.parametrize("concentration", [0.5, 5, 500], ids=["close", "loose", "independent"])
@pytest.mark.parametrize("rate", [0.25, 0.9])
def test_about_95_percent_of_share_intervals_cover_the_truth(rate, concentration, deals):
    random = np.random.default_rng(1)
    luck = random.beta(rate * concentration, (1 - rate) * concentration, (REPEATS, deals, 1))
    assert 0.93 < coverage(intervals(random.random((REPEATS, deals, 4)) < luck, share=True), rate) < 0.98


def test_about_95_percent_of_mean_intervals_cover_the_truth_with_deals_of_unequal_size():
    random = np.random.default_rng(2)
    values = 50 + random.normal(0, 8, (REPEATS, 60, 1)) + random.normal(0, 4, (REPEATS, 60, 4))
    values[random.random(values.shape) < 0.4] = np.nan
    assert 0.93 < coverage(intervals(values, share=False), 50) < 0.97


def test_rotations_that_cancel_luck_narrow_the_interval():
    """A seat that wins exactly one of each deal's four games is known far better than 400 coin flips would be."""
    found = intervals([[[1, 0, 0, 0]] * 100], share=True)
    assert found["high"].item() - found["low"].item() < 2 * 1.96 * np.sqrt(0.25 * 0.75 / 400) / 2


@pytest.mark.parametrize("share", [True, False])
def test_duplicating_every_row_within_its_deal_does_not_shrink_the_interval(share):
    values = np.random.default_rng(3).random((1, 50, 2)) < 0.4
    once, twice = (intervals(rows, share).select("low", "high").row(0) for rows in (values, values.repeat(2, axis=2)))
    assert twice == pytest.approx(once)


@pytest.mark.parametrize(("result", "ends"), [(1, (20 / (20 + 1.96**2), 1)), (0, (0, 1.96**2 / (20 + 1.96**2)))])
def test_a_clean_sweep_has_the_interval_of_one_trial_per_deal(result, ends):
    found = intervals([[[result] * 4] * 20], share=True)
    assert found.select("low", "high").row(0) == pytest.approx(ends, abs=1e-4)


def test_one_deal_gives_a_mean_no_interval():
    assert intervals([[[3, 5]]], share=False).select("value", "low", "high").row(0) == (4, None, None)


def test_batches_add_up_to_the_whole():
    rows = pl.DataFrame({"deal": [0, 0, 1, 2, 2, 3], "group": list("abaaab"), "y": [1, 2, 3, 4, 5, 6]})
    whole, pieces = (sum_by_deal(part, ["group"], {"y": pl.col("y")}) for part in ([rows], [rows[:3], rows[3:]]))
    assert whole.equals(pieces)
    assert whole.row(0) == ("a", "y", 3, 4, 1 + 3 + 9, 1 + 1 + 4, 1 + 3 + 18, 1 + 9 + 81)
