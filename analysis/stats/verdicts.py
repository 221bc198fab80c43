"""Judge a confidence interval against zero and a tolerance. Each table has its own labels for the same judgement."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

ROUNDING_ERROR = 1e-9
"""Floating-point sums may leave a difference that is exactly 0 this far from it."""
UNRESOLVED = "unresolved"
"""The verdict on an interval that is missing, or that includes 0 and extends beyond the tolerance."""


class Labels(NamedTuple):
    """The words that a table uses for each place where an interval can lie. Several places may share a word."""

    above: str
    """The whole interval is above the tolerance."""
    leans_above: str
    """The interval is above 0, but it is not known whether by more than the tolerance."""
    slightly_above: str
    """The interval is above 0 and within the tolerance."""
    level: str
    """The interval includes 0 and is within the tolerance."""
    slightly_below: str
    leans_below: str
    below: str

    @property
    def positive(self) -> set[str]:
        """The words that show the figure to be above 0."""
        return {self.above, self.leans_above, self.slightly_above} - {self.level, UNRESOLVED}

    @property
    def negative(self) -> set[str]:
        """The words that show the figure to be below 0."""
        return {self.below, self.leans_below, self.slightly_below} - {self.level, UNRESOLVED}


STRENGTH = Labels("strong", "leans strong", "fair", "fair", "fair", "leans weak", "weak")
"""The labels for whether something gives an unfair advantage."""
UNFAIR = (STRENGTH.above, STRENGTH.below)
"""The verdicts that show an advantage, or a handicap, beyond the tolerance."""
TOGETHER = Labels(
    "better together",
    "leans better",
    "slightly better",
    "negligible",
    "slightly worse",
    "leans worse",
    "worse together",
)
"""The labels for what two cards are worth together, beyond their separate values."""
UNPAIRED_CHANGE = Labels("higher", "leans higher", "level", "level", "level", "leans lower", "lower")
"""The labels for the difference between two groups of deals."""
PAIRED_CHANGE = Labels("higher", "higher", "slightly higher", "level", "slightly lower", "lower", "lower")
"""The labels for a change that is measured on the same deals."""
DIRECTION = Labels("above", "above", "above", "level", "below", "below", "below")
"""The labels for the sign of a difference, whatever its size."""
SIZE = Labels("large", UNRESOLVED, "small", "small", "small", UNRESOLVED, "large")
"""The labels for the size of a difference, whatever its sign."""


def judge(low: pl.Expr, high: pl.Expr, labels: Labels, tolerance: float | pl.Expr = 0) -> pl.Expr:
    """Return the label for the interval from `low` to `high`. A difference within `tolerance` of 0 does not matter."""
    limit = tolerance + ROUNDING_ERROR
    positive, negative, within = low > ROUNDING_ERROR, high < -ROUNDING_ERROR, (low >= -limit) & (high <= limit)
    cases = [
        (low > limit, labels.above),
        (high < -limit, labels.below),
        (positive & within, labels.slightly_above),
        (negative & within, labels.slightly_below),
        (within, labels.level),
        (positive, labels.leans_above),
        (negative, labels.leans_below),
    ]
    return pl.coalesce(*(pl.when(test).then(pl.lit(label)) for test, label in cases), pl.lit(UNRESOLVED))


def first_that_holds(tests: Mapping[str, pl.Expr], otherwise: pl.Expr | None = None) -> pl.Expr:
    """Return the name of the first test that a row passes, or else `otherwise`, which is "unresolved" by default."""
    names = (pl.when(test).then(pl.lit(name)) for name, test in tests.items())
    return pl.coalesce(*names, pl.lit(UNRESOLVED) if otherwise is None else otherwise)
