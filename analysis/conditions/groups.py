"""Sums over the deals with each condition card and without it, gathered in constant memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.format.logs import Logs
from analysis.stats.intervals import DealSums

DEALT, FIRST = "dealt", "first"
"""The two contrasts: deals in which a card is dealt, and deals in which it comes first."""
KEYS = ["condition", "contrast", "card"]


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


def group_deals(logs: Logs, conditions: Sequence[str], seats: int) -> dict[str, ConditionSums]:
    """Return the sums for each condition. A condition that never had a card is left out."""
    by_card: list[pl.DataFrame] = []
    overall: list[pl.DataFrame] = []
    for deals in _deals(logs, conditions, seats):
        values = pl.exclude(*conditions, *KEYS)
        groups = [
            deals.lazy()
            .select(values, card=cards)
            .explode("card")
            .drop_nulls("card")
            .group_by("card")
            .sum()
            .select(pl.lit(condition).alias("condition"), pl.lit(contrast).alias("contrast"), "card", values)
            for condition in conditions
            for contrast, cards in ((DEALT, pl.col(condition).list.unique()), (FIRST, pl.col(condition).list.head(1)))
        ]
        by_card = [pl.concat([*by_card, *pl.collect_all(groups)]).group_by(KEYS).sum()]
        overall = [pl.concat([*overall, deals.select(values)]).sum()]
    decks = by_card[0].partition_by("condition", as_dict=True, include_key=False)
    return {name: _deck(decks[name,], overall[0]) for name in conditions if (name,) in decks}


def _deck(sums: pl.DataFrame, overall: pl.DataFrame) -> ConditionSums:
    dealt, first = (sums.filter(contrast=contrast).drop("contrast") for contrast in (DEALT, FIRST))
    by_order = (dealt["deals"] == overall["deals"].item()).all() and len(first) > 1
    inside = dealt.select("card").join(first, on="card", how="left").fill_null(0) if by_order else dealt
    outside = inside.with_columns((total.item() - pl.col(total.name)).alias(total.name) for total in overall)
    return ConditionSums(FIRST if by_order else DEALT, inside, outside)


def _deals(logs: Logs, conditions: Sequence[str], seats: int) -> Iterator[pl.DataFrame]:
    """Yield a row for each deal, with its means over seats and rotations.

    Each deal has a random `mark`, so two cards' marks add up to the same only if they came in the same deals.
    """
    means = {"score": pl.mean("score")} | {
        f"win {seat}": pl.when(pl.col("seat") == seat).then("win").mean() for seat in range(seats)
    }
    marks = np.random.default_rng(0)
    for names in logs.batches():
        results = logs.read("players", names, ["deal", "seat", "score", "win"]).group_by("deal").agg(**means)
        games = logs.read("games", names, ["deal", *conditions])
        games = games.with_columns(games=pl.len().over("deal").cast(pl.Int64))
        deals = games.filter(pl.col("deal").is_first_distinct()).join(results, on="deal", maintain_order="left")
        yield deals.drop("deal").with_columns(
            (pl.col(*means) ** 2).name.suffix(" squared"),
            deals=pl.lit(1, pl.Int64),
            mark=pl.Series(marks.integers(2**32, size=len(deals))),
        )
