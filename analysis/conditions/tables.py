"""What the cards that are dealt to the whole table do to scores and seats. They come at random, so group means tell."""

from dataclasses import replace
from typing import Any

import polars as pl

from analysis.conditions.groups import ConditionSums, group_deals, has_card, measure_sums
from analysis.format.about import ConditionCard
from analysis.format.logs import Logs
from analysis.format.run import Run
from analysis.stats.estimates import in_order
from analysis.stats.unpaired import FEWEST_DEALS, contrast, with_prefix

SCORE_TOLERANCE = 1.0
SEAT_TOLERANCE = 0.02
SOLO_TOLERANCE = 0.05
"""Of the share of Solo Objectives met. It is the whole of the wins, where a seat has only a part."""
FLAGS = ("higher", "lower")
NO_EXAMPLE = {"example": None, "example_score": None}


def conditions(run: Run) -> dict[str, pl.DataFrame]:
    logs, seats = run.ordinary_games, len(run.line_up)
    if logs is None or not logs.games or not (names := list(run.about.conditions)):
        return {}
    first_chunk = list(logs.chunks)[:1]
    strategies = logs.read("players", first_chunk, ["strategy"])["strategy"].unique(maintain_order=True)
    cards, wins = [], []
    for name, unsorted in group_deals(logs, names, seats).items():
        described = run.about.condition_cards.get(name, {})
        deck = _in_deck_order(unsorted, described)
        table = _cards(name, deck, described).with_columns(strategy=pl.lit(", ".join(strategies)))
        together = table.filter(pl.col("same_as").is_null() & (pl.min_horizontal("deals", "deals_without") > 0)).height
        cards.append(table.hstack(with_prefix(_effect(deck, "score", SCORE_TOLERANCE, together), "score")))
        wins.append(_wins(table, deck, seats, together))
    if not cards:
        return {}
    return {"conditions": pl.concat(cards), "condition_wins": _with_examples(pl.concat(wins), logs)}


def _in_deck_order(deck: ConditionSums, described: dict[str, ConditionCard]) -> ConditionSums:
    ids = sorted(deck.inside["card"], key=lambda card: (len(card), card) if card.isdigit() else (0, card))
    order = list(dict.fromkeys([*described, *ids]))
    return replace(deck, inside=in_order(deck.inside, card=order), outside=in_order(deck.outside, card=order))


def _cards(condition: str, deck: ConditionSums, described: dict[str, ConditionCard]) -> pl.DataFrame:
    """`same_as` names an earlier card that always came with this one, as the other side of its tile does."""
    ids, leader = deck.inside["card"], pl.first("card").over("mark")
    more_than_chance = (deck.inside["deals"] >= FEWEST_DEALS) & (deck.outside["deals"] >= FEWEST_DEALS)
    return deck.inside.select(
        condition=pl.lit(condition),
        card="card",
        name=pl.Series([described[card].name if card in described else card for card in ids], dtype=pl.String),
        text=pl.Series([described[card].text if card in described else None for card in ids], dtype=pl.String),
        contrast=pl.lit(deck.contrast),
        same_as=pl.when((leader != pl.col("card")) & more_than_chance).then(leader),
        games="games",
        games_without=deck.outside["games"],
        deals="deals",
        deals_without=deck.outside["deals"],
    )


def _effect(deck: ConditionSums, measure: str, tolerance: float, together: int) -> pl.DataFrame:
    groups = {"with": deck.inside, "without": deck.outside}
    means = pl.DataFrame({name: sums[measure] / sums["deals"] for name, sums in groups.items()})
    inside, outside = (measure_sums(sums, measure) for sums in groups.values())
    changes = contrast(inside, outside, measure != "score", tolerance, together)
    return changes.hstack(means.select(pl.when(pl.all().is_finite()).then(pl.all())))


def _wins(cards: pl.DataFrame, deck: ConditionSums, seats: int, together: int) -> pl.DataFrame:
    """Of two seats, one gains what the other loses, so they are one comparison."""
    tolerance, comparisons = SOLO_TOLERANCE if seats == 1 else SEAT_TOLERANCE, together * (seats if seats > 2 else 1)
    by_seat = [
        cards.select("condition", "card", "contrast", "strategy", pl.lit(seat).alias("seat"), "games").hstack(
            _effect(deck, f"win {seat}", tolerance, comparisons).rename({"with": "win_with", "without": "win_without"})
        )
        for seat in range(seats)
    ]
    return in_order(pl.concat(by_seat), card=cards["card"].to_list())


def _with_examples(wins: pl.DataFrame, logs: Logs) -> pl.DataFrame:
    examples = [_example(logs, row) if row["verdict"] in FLAGS else NO_EXAMPLE for row in wins.to_dicts()]
    return wins.hstack(pl.DataFrame(examples, schema=dict.fromkeys(NO_EXAMPLE, pl.Int64)))


def _example(logs: Logs, row: dict[str, Any]) -> dict[str, Any]:
    """The first game with the card in which the seat fared as the card would have it."""
    outcome = pl.col("win") > 0 if row["change"] > 0 else pl.col("win") == 0
    for chunk in ([name] for name in logs.chunks):
        games = logs.read("games", chunk, ["game", row["condition"]])
        games = games.filter(has_card(row["condition"], row["contrast"], row["card"]))
        results = logs.read("players", chunk, ["game", "seat", "score", "win"]).filter(outcome, seat=row["seat"])
        if len(found := results.join(games, on="game", how="semi").sort("game")):
            return found.select(example="game", example_score="score").row(0, named=True)
    return dict(NO_EXAMPLE)
