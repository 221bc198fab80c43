import pytest

from reports.render.formatting import decimal, percent, signed, with_interval


@pytest.mark.parametrize(
    ("value", "half_width", "show", "words"),
    [
        (0.25312, 0.003, percent, "25.3% (25.0% to 25.6%)"),
        (0.25312, 0.0002, percent, "25.31% (25.29% to 25.33%)"),
        (0.2475, 0.0004, percent, "24.75% (24.71% to 24.79%)"),
        (0.00002, 0.00001, percent, "0.002% (0.001% to 0.003%)"),
        (41.2021, 0.002, decimal, "41.202 (41.200 to 41.204)"),
        (-0.02, 0.01, signed, "-0.02 (-0.03 to -0.01)"),
    ],
)
def test_a_figure_gets_the_decimals_that_tell_the_ends_of_its_interval_apart(value, half_width, show, words):
    assert str(with_interval({"x": value, "low": value - half_width, "high": value + half_width}, "x", show)) == words
