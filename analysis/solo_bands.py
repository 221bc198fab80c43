"""The score bands of solo wins: reading them, sharing games among them, and finding even ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
import polars as pl

from analysis.solo_tally import COUNT, WON, shares_by_outcome

LOSS = "loss"
WINS_PER_BAND = 10
"""Bands that were fitted to fewer wins would mostly fit their luck."""


@dataclass(frozen=True)
class Bands:
    """Band 0 has no stars. Each later band starts just above one of the `tops`."""

    tops: tuple[int, ...]

    @classmethod
    def played(cls, about: dict[str, Any]) -> Self:
        return cls(tuple(start - 1 for start in about["bands"]))

    @classmethod
    def read(cls, text: str, played: "Bands") -> Self:
        """Raises ValueError, with the fault and the cure."""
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
        return ",".join(map(str, self.tops))

    @property
    def recorded(self) -> str:
        """With commas, a spreadsheet could take it for one number."""
        return " ".join(map(str, self.tops))

    @property
    def of_score(self) -> pl.Expr:
        return pl.sum_horizontal(pl.col("score") > top for top in self.tops)

    def shares(self, counts: pl.DataFrame, by: Sequence[str], name: str = "share") -> pl.DataFrame:
        """A row for each group's losses, and for its wins in each band."""
        outcomes = pl.DataFrame(
            {
                "band": [LOSS, *map(str, range(len(self.tops) + 1))],
                "min_score": [None, None, *(top + 1 for top in self.tops)],
                "max_score": [None, *self.tops, None],
            }
        )
        banded = counts.with_columns(band=pl.when(WON).then(self.of_score.cast(pl.String)).otherwise(pl.lit(LOSS)))
        return shares_by_outcome(banded, by, "band", outcomes, name).with_columns(bands=pl.lit(self.recorded))


def even_bands(counts: pl.DataFrame, cuts: int) -> Bands | None:
    """The bands that share these games' wins most evenly, by least squares. None if the wins are too few or alike."""
    wins = counts.filter(WON).group_by("score").agg(COUNT.sum()).sort("score")
    below = np.concatenate([[0], wins["count"].cum_sum()])
    if len(wins) <= cuts or below[-1] < WINS_PER_BAND * (cuts + 1):
        return None
    sizes = below[None, :] - below[:, None]
    costs = np.where(sizes > 0, sizes**2, np.inf)  # of a band from one score up to, but not with, another
    best, starts = costs[0], []
    for _ in range(cuts):
        with_one_more = best[:, None] + costs
        best = with_one_more.min(axis=0)
        starts.append(with_one_more.argmin(axis=0))
    tops, end = [], len(wins)
    for start in reversed(starts):
        end = int(start[end])
        tops.append(wins["score"][end] - 1)
    return Bands(tuple(reversed(tops)))
