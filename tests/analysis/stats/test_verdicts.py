import polars as pl
import pytest

from analysis.stats.intervals import critical_t, critical_z
from analysis.stats.verdicts import DIRECTION, PAIRED_CHANGE, SIZE, STRENGTH, UNPAIRED_CHANGE, judge


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (1.5, 3, ["strong", "higher", "higher", "above", "large"]),
        (0.5, 3, ["leans strong", "leans higher", "higher", "above", "unresolved"]),
        (0.2, 1, ["fair", "level", "slightly higher", "above", "small"]),
        (-1, 1, ["fair", "level", "level", "level", "small"]),
        (1e-12, 1e-12, ["fair", "level", "level", "level", "small"]),
        (-1, -0.2, ["fair", "level", "slightly lower", "below", "small"]),
        (-3, -0.5, ["leans weak", "leans lower", "lower", "below", "unresolved"]),
        (-3, -1.5, ["weak", "lower", "lower", "below", "large"]),
        (-0.5, 3, ["unresolved"] * 5),
        (None, None, ["unresolved"] * 5),
    ],
)
def test_each_table_has_its_own_word_for_where_an_interval_lies_against_a_tolerance_of_1(low, high, words):
    ends = pl.lit(low, pl.Float64), pl.lit(high, pl.Float64)
    every_labels = (STRENGTH, UNPAIRED_CHANGE, PAIRED_CHANGE, DIRECTION, SIZE)
    assert [pl.select(judge(*ends, labels, 1.0)).item() for labels in every_labels] == words


def test_five_intervals_hold_at_once_if_each_is_a_99_percent_interval():
    assert (critical_z(1), critical_z(5), float(critical_t(10, 5))) == pytest.approx((1.960, 2.576, 3.169), abs=1e-3)
