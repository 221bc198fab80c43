"""The score bands of solo wins: reading them, sharing games among them, and finding those that spread the ratings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl

from analysis.format.about import SoloRules
from analysis.solo.tally import WON, shares_by_outcome
from analysis.stats.intervals import Floats

LOSS = "loss"
"""What a table shows in place of a band or a rating for a lost game."""
WINS_PER_BAND = 10
"""A proposal needs this many wins for each band, since bands that were fitted to fewer would mostly fit luck."""
TIE_BREAK = 1e-9
"""The weight of evenly filled bands, which only chooses among bands that spread the ratings equally well."""


@dataclass(frozen=True)
class Bands:
    """The score bands of a solo win. Band 0 has no stars, and each later band starts just above one of the `tops`."""

    tops: tuple[int, ...]

    @classmethod
    def played(cls, about: SoloRules) -> Self:
        """Return the bands that the run was played with."""
        return cls(tuple(start - 1 for start in about.bands))

    @classmethod
    def read(cls, text: str, played: "Bands") -> Self:
        """Return the bands that the user typed, or raise ValueError with the fault and the cure."""
        words, count = text.replace(",", " ").split(), len(played.tops)
        cure = (
            f"Give {count} rising whole numbers, each the top score of a band, with commas between."
            f" This run was played with {played.argument}."
        )
        for word in words:
            if not re.fullmatch("[0-9]{1,4}", word):
                raise ValueError(f'"{word}" is not a whole number from 0 to 9999. {cure}')
        if len(words) != count:
            raise ValueError(f"that is {len(words)} number{'' if len(words) == 1 else 's'}. {cure}")
        tops = tuple(map(int, words))
        for lower, upper in pairwise(tops):
            if upper <= lower:
                raise ValueError(f"{upper} is not above {lower}. {cure}")
        return cls(tops)

    @property
    def argument(self) -> str:
        """The bands as they are typed after --bands."""
        return ",".join(map(str, self.tops))

    @property
    def recorded(self) -> str:
        """The bands as a table holds them. With commas, a spreadsheet could take them for one number."""
        return " ".join(map(str, self.tops))

    @property
    def of_score(self) -> pl.Expr:
        """The band of each row's `score`."""
        return pl.sum_horizontal(pl.col("score") > top for top in self.tops)

    def shares(self, counts: pl.DataFrame, by: Sequence[str], name: str = "share") -> pl.DataFrame:
        """Return each group's share of losses, and of wins in each band."""
        names, starts = map(str, range(len(self.tops) + 1)), (top + 1 for top in self.tops)
        scores = {"min_score": [None, None, *starts], "max_score": [None, *self.tops, None]}
        outcomes = pl.DataFrame({"band": [LOSS, *names], **scores})
        banded = counts.with_columns(band=pl.when(WON).then(self.of_score.cast(pl.String)).otherwise(pl.lit(LOSS)))
        return shares_by_outcome(banded, by, "band", outcomes, name).with_columns(bands=pl.lit(self.recorded))


def even_bands(counts: pl.DataFrame, ratings: Mapping[str, Sequence[int]]) -> Bands | None:
    """Return the bands that spread the ratings of these wins most evenly, or None if the wins are too few or alike.

    `ratings` gives each Solo Objective's rating in each band. The bands minimise the chance that a win has the same
    rating as another on its Solo Objective. The top bands that a cap gives one rating count as one; the result is
    exact if all other bands differ in stars.
    """
    wins, bands = counts.filter(WON), len(next(iter(ratings.values())))
    scores, places = np.unique(wins["score"].to_numpy(), return_inverse=True)
    if len(scores) < bands or wins["count"].sum() < WINS_PER_BAND * bands:
        return None
    objectives, columns = np.unique(wins["objective"].to_numpy(), return_inverse=True)
    at_score = np.zeros((1 + len(scores), len(objectives)))
    np.add.at(at_score, (1 + places, columns), wins["count"].to_numpy())
    below = at_score.cumsum(axis=0)
    sizes = below[None, :] - below[:, None]  # of a band from one score up to, but not with, another
    of_any = np.where(sizes.sum(axis=2) > 0, TIE_BREAK * sizes.sum(axis=2) ** 2 / below[-1].sum(), np.inf)
    own = np.array([ratings[objective] for objective in objectives])
    first_at_top = np.array([min(band for band in range(bands) if len(set(row[band:])) == 1) for row in own])

    def costs(band: int) -> Floats:
        with_rating = np.where(band < first_at_top, sizes, np.where(band == first_at_top, sizes[:, -1:], 0))
        total: Floats = (with_rating**2 / below[-1]).sum(axis=2) + of_any
        return total

    best, starts = costs(0)[0], []
    for band in range(1, bands):
        with_one_more = best[:, None] + costs(band)
        best = with_one_more.min(axis=0)
        starts.append(with_one_more.argmin(axis=0))
    tops, end = [], len(scores)
    for start in reversed(starts):
        end = int(start[end])
        tops.append(int(scores[end]) - 1)
    return Bands(tuple(reversed(tops)))
