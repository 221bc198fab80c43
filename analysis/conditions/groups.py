"""Sums over the deals with each condition card and without it, gathered in constant memory."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.format.batches import Batch
from analysis.stats.game_totals import by_deal
from analysis.stats.intervals import DealSums, Floats

DEALT, FIRST = "dealt", "first"
"""The two contrasts: deals in which a card is dealt, and deals in which it comes first."""
COUNTS = ["deals", "games", "mark"]
MARK_LIMIT = 2**28
"""Marks below this add up exactly as floats, in a run of up to thirty million deals."""


@dataclass(frozen=True)
class ConditionSums:
    """The sums for one deck of condition cards."""

    contrast: str
    """What sets a card's deals apart: that it is dealt or, where every card is in every deal, that it comes first."""
    inside: pl.DataFrame
    """The sums over the deals with each `card` that came up: `deals`, `games`, a `mark`, and each measure's."""
    outside: pl.DataFrame
    """The same sums over the other deals."""


def measure_sums(sums: pl.DataFrame, measure: str) -> DealSums:
    """Return one measure's columns as `DealSums`."""
    return DealSums.one_per_deal(*sums.select("deals", measure, f"{measure} squared").cast(pl.Float64).to_numpy().T)


def has_card(condition: str, contrast: str, card: str) -> pl.Expr:
    """Return whether a game is in this card's group."""
    cards = pl.col(condition).list
    return cards.contains(card) if contrast == DEALT else cards.first() == card


class ConditionTotals:
    """Running sums over all deals, and over those with each card. Any thread may add a batch."""

    def __init__(self, conditions: Sequence[str], seats: int) -> None:
        measures = ["score", *(f"win {seat}" for seat in range(seats))]
        self._names = [*COUNTS, *measures, *(f"{name} squared" for name in measures)]
        self._overall, self._adding = np.zeros(len(self._names)), threading.Lock()
        self._by_card: dict[str, dict[str, Floats]] = {name: {} for name in conditions}
        """For each condition and card, this holds the sums where it is dealt, and those where it comes first."""

    def add(self, batch: Batch) -> None:
        """Add a batch, which has the conditions' columns of `games`, and each seat's `score` and `win`."""
        values, games = _deal_values(batch), batch.rows["games"]
        found = {name: _sums_by_card(games[name][batch.deal_starts], values) for name in self._by_card}
        with self._adding:
            self._overall += values.sum(axis=1)
            for name, totals in self._by_card.items():
                totals |= {card: totals.get(card, 0) + sums for card, sums in found[name].items()}

    def decks(self) -> dict[str, ConditionSums]:
        """Return the sums for each condition. A condition that never had a card is left out."""
        return {name: self._deck(totals) for name, totals in self._by_card.items() if totals}

    def _deck(self, totals: dict[str, Floats]) -> ConditionSums:
        dealt, first = np.stack(list(totals.values()), axis=1)
        by_order = (dealt[:, 0] == self._overall[0]).all() and np.count_nonzero(first[:, 0]) > 1
        sums = first if by_order else dealt
        inside, outside = (
            pl.DataFrame({"card": list(totals)} | dict(zip(self._names, own.T, strict=True))).cast(
                dict.fromkeys(COUNTS, pl.Int64)
            )
            for own in (sums, self._overall - sums)
        )
        return ConditionSums(FIRST if by_order else DEALT, inside, outside)


def _deal_values(batch: Batch) -> Floats:
    """Return a column for each deal: its COUNTS, its means over seats and rotations, and their squares.

    Each deal has a random `mark`, so two cards' marks add up to the same only if they came in the same deals.
    """
    games = np.diff(batch.deal_starts, append=len(batch.games))
    means = by_deal(np.vstack([batch.by_seat("score").mean(axis=0), batch.by_seat("win")]), batch.deal_starts) / games
    marks = np.random.default_rng(batch.deals[0]).integers(MARK_LIMIT, size=len(games))
    return np.vstack([np.ones(len(games)), games, marks, means, means**2])


def _sums_by_card(hands: pl.Series, values: Floats) -> dict[str, Floats]:
    """Return each card's sums over the deals in whose hand it is, and over those in whose hand it comes first."""
    lengths = hands.list.len().fill_null(0).to_numpy().astype(np.int64)
    cards = hands.explode(empty_as_null=False, keep_nulls=False).cast(pl.Categorical(pl.Categories.random()))
    codes, deals = cards.to_physical().to_numpy(), np.arange(len(hands)).repeat(lengths)
    if not len(codes):
        return {}
    firsts = (lengths.cumsum() - lengths)[lengths > 0]
    is_in = np.zeros((codes.max() + 1, len(hands)))
    is_in[codes, deals] = 1
    dealt = np.einsum("cd,vd->cv", is_in, values)
    first = np.column_stack([np.bincount(codes[firsts], own, len(is_in)) for own in values[:, deals[firsts]]])
    distinct = cards.unique()
    return {
        card: np.stack([dealt[code], first[code]]) for card, code in zip(distinct, distinct.to_physical(), strict=True)
    }
