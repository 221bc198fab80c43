"""The change between two sides that played the same deals, with its interval and a verdict."""

import numpy as np
import polars as pl

from analysis.stats.intervals import PRIOR_DEALS, DealSums, Floats, critical_t
from analysis.stats.verdicts import PAIRED_CHANGE, UNRESOLVED, first_that_holds, judge

FEWEST_PAIRS = 20
"""A change from fewer deals gets no verdict. Most differences are 0, so a few deals that agree prove little."""
SAME = "same"
"""The verdict where the two sides are the very same game, and nothing differed."""
UNPAIRED = "unpaired"
"""The verdict where the two sides cannot be compared on a measure."""
MIN_VARIANCE = 1.0
"""The variance of a whole win, or a whole point, gained or lost."""


class PairedSums:
    """Running sums of several measures on two sides. A deal gives each side one figure, or NaN if it has none there."""

    def __init__(self, measures: int) -> None:
        self._sums = np.zeros((2, 3, measures))
        self._products = np.zeros((4, 4, measures))
        self._deals_on_either_side = np.zeros(measures)
        self.deals = 0

    def add(self, before: Floats, after: Floats) -> None:
        """Add a batch of deals. Both arrays have a row for each deal and a column for each measure."""
        sides = np.stack([before, after])
        n, y = np.isfinite(sides).astype(np.float64), np.nan_to_num(sides)
        self._sums += np.stack([n.sum(1), y.sum(1), (y * y).sum(1)], axis=1)
        terms = np.stack([y[0], n[0], y[1] - y[0], n[1] - n[0]])  # as differences, so that equal sides give exactly 0
        self._products += np.einsum("idm,jdm->ijm", terms, terms)
        self._deals_on_either_side += n.max(0).sum(0)
        self.deals += len(before)

    def add_apart(self, before: Floats, after: Floats) -> None:
        """Add a batch of each side's own deals, where the sides have none in common."""
        deals = self.deals + min(len(before), len(after))
        self.add(before, np.full_like(before, np.nan))
        self.add(np.full_like(after, np.nan), after)
        self.deals = deals

    @property
    def before(self) -> DealSums:
        """The sums of the first side alone."""
        return DealSums.one_per_deal(*self._sums[0])

    @property
    def after(self) -> DealSums:
        """The sums of the second side alone."""
        return DealSums.one_per_deal(*self._sums[1])

    def changes(self, same: bool) -> pl.DataFrame:
        """Return the `change` in each mean, its standard `error`, and the `deals` of the side that has fewer.

        A rare change may show in no deal. So unless the sides are the `same` game, the variance is given that of two
        more deals in which they have nothing in common.
        """
        before, after = self.before, self.after
        with np.errstate(invalid="ignore", divide="ignore"):  # a measure that one side lacks has no change
            a, b = 1 / before.n, 1 / after.n
            weights = np.stack([b - a, before.mean * a - after.mean * b, b, -after.mean * b])
            squares = np.einsum("im,ijm,jm->m", weights, self._products, weights).clip(0)
            unpaired_variance = np.maximum(MIN_VARIANCE, before.residual_squares * a + after.residual_squares * b)
            variance = squares * self._deals_on_either_side / np.maximum(1, self._deals_on_either_side - 1)
            error = np.sqrt(variance + (0 if same else PRIOR_DEALS * unpaired_variance * a * b))
            figures = {"change": after.mean - before.mean, "error": error, "deals": np.minimum(before.n, after.n)}
        return pl.DataFrame(figures).fill_nan(None).cast({"deals": pl.Int64})


def judge_changes(changes: pl.DataFrame) -> pl.DataFrame:
    """Add intervals and a verdict to rows from `PairedSums.changes`, which also need a `tolerance` and a `share` flag.

    `low` to `high` holds for its own row. The verdict goes by `joint_low` to `joint_high`, which hold for all rows at
    once. `growth` times the deals would shrink that half-width to half the tolerance, which resolves any row.
    """
    change, low, high, tolerance = map(pl.col, ("change", "joint_low", "joint_high", "tolerance"))
    too_few = pl.col("deals") < FEWEST_PAIRS
    exceptions = {UNPAIRED: change.is_null(), SAME: (pl.col("error") == 0) & (change == 0), UNRESOLVED: too_few}
    return (
        changes.with_columns(**_interval(changes, "", 1), **_interval(changes, "joint_", changes["change"].count()))
        .with_columns(verdict=first_that_holds(exceptions, judge(low, high, PAIRED_CHANGE, tolerance)))
        .with_columns(growth=pl.when(pl.col("verdict") == UNRESOLVED, ~too_few).then(((high - low) / tolerance) ** 2))
    )


def _interval(changes: pl.DataFrame, prefix: str, comparisons: int) -> dict[str, pl.Expr]:
    """Return the two ends of Student's t interval. One deal gives no interval, unless nothing can differ."""
    t = pl.Series(critical_t(changes["deals"].to_numpy() - 1, comparisons), nan_to_null=True)
    half_width = pl.when(pl.col("error") == 0).then(0.0).otherwise(pl.col("error") * t)
    limit = pl.when("share").then(1.0).otherwise(float("inf"))
    ends = {"low": pl.col("change") - half_width, "high": pl.col("change") + half_width}
    return {prefix + name: end.clip(-limit, limit) for name, end in ends.items()}
