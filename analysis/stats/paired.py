"""The change between two sides that played the same deals, with its interval and a verdict."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import stdtrit

from analysis.stats.estimates import first_that_holds
from analysis.stats.intervals import ALPHA, PRIOR_DEALS, DealSums, Floats
from analysis.stats.unpaired import one_per_deal
from analysis.stats.verdicts import FEWEST_POSITIONS, NOISE

UP, DOWN = ("higher", "slightly higher"), ("lower", "slightly lower")
LEVEL, SAME, UNPAIRED, UNRESOLVED = "level", "same", "unpaired", "unresolved"
LEAST_SPREAD = 1.0
"""The variance of a whole win, or a whole point, gained or lost."""


class PairedSums:
    """Sums over deals, for several measures. A deal gives each side one figure, or NaN if it has none there."""

    def __init__(self, measures: int) -> None:
        self._sums = np.zeros((2, 3, measures))
        self._products = np.zeros((4, 4, measures))
        self._either = np.zeros(measures)
        self.deals = 0

    def add(self, before: Floats, after: Floats) -> None:
        """Each has a row for each deal, and a column for each measure."""
        sides = np.stack([before, after])
        n, y = np.isfinite(sides).astype(np.float64), np.nan_to_num(sides)
        self._sums += np.stack([n.sum(1), y.sum(1), (y * y).sum(1)], axis=1)
        terms = np.stack([y[0], n[0], y[1] - y[0], n[1] - n[0]])  # as differences, so that equal sides give exactly 0
        self._products += np.einsum("idm,jdm->ijm", terms, terms)
        self._either += n.max(0).sum(0)
        self.deals += len(before)

    @property
    def before(self) -> DealSums:
        return one_per_deal(*self._sums[0])

    @property
    def after(self) -> DealSums:
        return one_per_deal(*self._sums[1])

    def changes(self, same: bool) -> pl.DataFrame:
        """The `change` in each mean, its standard `error`, and the `deals` of the side that has fewer.

        A rare change may show in no deal. So unless the sides are the `same` game, the variance is given that of two
        more deals in which they have nothing in common.
        """
        before, after = self.before, self.after
        with np.errstate(invalid="ignore", divide="ignore"):  # a measure that one side lacks has no change
            a, b = 1 / before.n, 1 / after.n
            weights = np.stack([b - a, before.mean * a - after.mean * b, b, -after.mean * b])
            squares = np.einsum("im,ijm,jm->m", weights, self._products, weights).clip(0)
            spread = np.maximum(LEAST_SPREAD, before.squares * a + after.squares * b)
            variance = squares * self._either / np.maximum(1, self._either - 1)
            error = np.sqrt(variance + (0 if same else PRIOR_DEALS * spread * a * b))
            figures = {"change": after.mean - before.mean, "error": error, "deals": np.minimum(before.n, after.n)}
        return pl.DataFrame(figures).fill_nan(None).cast({"deals": pl.Int64})


def judged(changes: pl.DataFrame) -> pl.DataFrame:
    """Adds the intervals and a verdict to rows that also have a `tolerance`, and say if they are of a `share`.

    `low` to `high` stands alone. The verdict goes by `joint_low` to `joint_high`, which hold for all rows at once
    (Bonferroni). `growth` times the deals would bring its reach to half the tolerance, which leaves no row unresolved.
    """
    change, low, high, tolerance = map(pl.col, ("change", "joint_low", "joint_high", "tolerance"))
    together = max(1, changes["change"].count())
    within = (low >= -tolerance) & (high <= tolerance)
    verdict = first_that_holds(
        {
            UNPAIRED: change.is_null(),
            SAME: (pl.col("error") == 0) & (change == 0),
            UNRESOLVED: pl.col("deals") < FEWEST_POSITIONS,
            UP[1]: (low > NOISE) & within,
            UP[0]: low > NOISE,
            DOWN[1]: (high < -NOISE) & within,
            DOWN[0]: high < -NOISE,
            LEVEL: within,
        }
    )
    enough = pl.when(pl.col("verdict") == UNRESOLVED, pl.col("deals") >= FEWEST_POSITIONS)
    return (
        changes.with_columns(
            *_ends(changes, ("low", "high"), 1), *_ends(changes, ("joint_low", "joint_high"), together)
        )
        .with_columns(verdict=verdict)
        .with_columns(growth=enough.then(((high - low) / tolerance) ** 2))
    )


def _ends(changes: pl.DataFrame, names: Sequence[str], together: int) -> list[pl.Expr]:
    """Student's t. One deal gives no interval, unless nothing can differ."""
    deals = changes["deals"].to_numpy()
    t = pl.Series(stdtrit(np.where(deals > 1, deals - 1, np.nan), 1 - ALPHA / together / 2), nan_to_null=True)
    reach = pl.when(pl.col("error") == 0).then(0.0).otherwise(pl.col("error") * t)
    most = pl.when("share").then(1.0).otherwise(float("inf"))
    return [
        (pl.col("change") + way * reach).clip(-most, most).alias(name) for way, name in zip((-1, 1), names, strict=True)
    ]
