"""Judge which skill levels people score like. A game is one observation, since its players' scores are related."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.stats.deal_sums import SUMS
from analysis.stats.intervals import DealSums, Floats
from analysis.stats.unpaired import contrast
from analysis.stats.verdicts import PAIRED_CHANGE, UNRESOLVED, judge

FEWEST_GAMES = 5
"""With fewer games there is no verdict."""
TOLERANCE = 2 / 3
"""The tolerance, in standard deviations of a level's scores. About half of them lie that near their mean."""
LIKE = PAIRED_CHANGE.level
NEAR = (PAIRED_CHANGE.slightly_above, PAIRED_CHANGE.slightly_below)


def sums_of_games(games: Sequence[Sequence[int]], copies: int = 1) -> DealSums:
    """Return the sums over these games' scores, so many times over."""
    n, y = np.array([len(scores) for scores in games], float), np.array([sum(scores) for scores in games], float)
    terms = (np.ones_like(n), n, y, n * n, n * y, y * y)
    return DealSums(**{name: np.full(copies, term.sum()) for name, term in zip(SUMS, terms, strict=True)})


def likeness(games: Sequence[Sequence[int]], levels: DealSums, deviations: Floats) -> pl.DataFrame:
    """Return people's mean score less each level's, with a verdict, and whether they are `matched` to that level.

    They are matched to none until every level has a verdict. Then they are matched to each level that is within its
    tolerance and not shown to differ at all or, failing that, to the nearest that is within its tolerance.
    """
    table = contrast(sums_of_games(games, len(deviations)), levels, False, 0, fewest=FEWEST_GAMES)
    verdict, size = pl.col("verdict"), pl.col("change").abs()
    table = table.with_columns(tolerance=TOLERANCE * deviations).with_columns(
        verdict=judge(pl.col("low"), pl.col("high"), PAIRED_CHANGE, pl.col("tolerance"))
    )
    is_nearest = verdict.is_in(NEAR) & (size == size.filter(verdict.is_in(NEAR)).min())
    matched = (verdict != UNRESOLVED).all() & ((verdict == LIKE) | ((verdict != LIKE).all() & is_nearest))
    return table.with_columns(matched=matched.fill_null(False))
