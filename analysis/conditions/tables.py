"""What conditions do to scores and seats. They are dealt at random, so a difference of group means is their effect."""

from dataclasses import replace
from typing import Any

import polars as pl

from analysis.conditions.groups import ConditionSums, ConditionTotals, has_card, measure_sums
from analysis.format.about import ConditionCard
from analysis.format.batches import Tally
from analysis.format.logs import Logs
from analysis.format.run import Run
from analysis.stats.estimates import in_order
from analysis.stats.unpaired import FEWEST_DEALS, contrast, with_prefix
from analysis.stats.verdicts import UNPAIRED_CHANGE

SCORE_TOLERANCE = 1.0
"""A change in the mean score, in points, that is too small to matter."""
SEAT_TOLERANCE = 0.02
"""A change in a seat's win rate that is too small to matter."""
SOLO_TOLERANCE = 0.05
"""The same for the share of Solo Objectives met. It is larger, since a solo player has all of the wins."""
FLAGS = (UNPAIRED_CHANGE.above, UNPAIRED_CHANGE.below)
"""The verdicts on a change that is shown to be beyond the tolerance."""
NO_EXAMPLE = {"example": None, "example_score": None}


def win_tolerance(seats: int) -> float:
    """Return the change in a win rate that is too small to matter at a table of this size."""
    return SOLO_TOLERANCE if seats == 1 else SEAT_TOLERANCE


def conditions(run: Run) -> list[Tally]:
    """Find each condition card's effect on the mean score and on each seat's wins, if any game has such cards."""
    logs, names = run.ordinary_games, list(run.about.conditions)
    if logs is None or not names:
        return []
    totals = ConditionTotals(names, len(run.line_up))
    columns = {"games": names, "players": ["score", "win"]}
    return [Tally(logs, columns, totals.add, lambda: _tables(run, logs, totals.decks()))]


def _tables(run: Run, logs: Logs, decks: dict[str, ConditionSums]) -> dict[str, pl.DataFrame]:
    first_chunk = list(logs.chunks)[:1]
    strategies = logs.read("players", first_chunk, ["strategy"])["strategy"].unique(maintain_order=True)
    cards, wins = [], []
    for name, unsorted in decks.items():
        described = run.about.condition_cards.get(name, {})
        deck = _in_deck_order(unsorted, described)
        table = _cards(name, deck, described).with_columns(strategy=pl.lit(", ".join(strategies)))
        distinct = table.filter(pl.col("same_as").is_null(), pl.min_horizontal("deals", "deals_without") > 0)
        cards.append(table.hstack(with_prefix(_effect(deck, "score", SCORE_TOLERANCE, len(distinct)), "score")))
        wins.append(_wins(table, deck, len(run.line_up), len(distinct)))
    if not cards:
        return {}
    return {"conditions": pl.concat(cards), "condition_wins": _with_examples(pl.concat(wins), logs)}


def _in_deck_order(deck: ConditionSums, described: dict[str, ConditionCard]) -> ConditionSums:
    ids = sorted(deck.inside["card"], key=lambda card: (len(card), card) if card.isdigit() else (0, card))
    order = list(dict.fromkeys([*described, *ids]))
    return replace(deck, inside=in_order(deck.inside, card=order), outside=in_order(deck.outside, card=order))


def _cards(condition: str, deck: ConditionSums, described: dict[str, ConditionCard]) -> pl.DataFrame:
    """Return a row that describes each card. `same_as` names an earlier card that always came with it, as on a tile."""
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


def _effect(deck: ConditionSums, measure: str, tolerance: float, comparisons: int) -> pl.DataFrame:
    groups = {"with": deck.inside, "without": deck.outside}
    means = pl.DataFrame({name: sums[measure] / sums["deals"] for name, sums in groups.items()})
    inside, outside = (measure_sums(sums, measure) for sums in groups.values())
    changes = contrast(inside, outside, measure != "score", tolerance, comparisons)
    return changes.hstack(means.select(pl.when(pl.all().is_finite()).then(pl.all())))


def _wins(cards: pl.DataFrame, deck: ConditionSums, seats: int, distinct_cards: int) -> pl.DataFrame:
    """Return each card's effect on each seat. Of two seats, one gains what the other loses, which is one comparison."""
    tolerance, comparisons = win_tolerance(seats), distinct_cards * (seats if seats > 2 else 1)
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
    """Return the first game with the card in which the seat won, if the card helps it, or lost, if not."""
    outcome = pl.col("win") > 0 if row["change"] > 0 else pl.col("win") == 0
    for chunk in ([name] for name in logs.chunks):
        games = logs.read("games", chunk, ["game", row["condition"]])
        games = games.filter(has_card(row["condition"], row["contrast"], row["card"]))
        results = logs.read("players", chunk, ["game", "seat", "score", "win"]).filter(outcome, seat=row["seat"])
        if len(found := results.join(games, on="game", how="semi").sort("game")):
            return found.select(example="game", example_score="score").row(0, named=True)
    return dict(NO_EXAMPLE)
