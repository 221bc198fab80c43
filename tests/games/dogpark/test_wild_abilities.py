"""Whatever valid abilities a designer invents, games end, keep their invariants and keep their secrets."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import Literal, get_args, get_origin

import pytest
from pydantic import ValidationError

from sim.core.compiler import native
from sim.core.components import Change, Components, Sheet
from sim.games.dogpark.game import GAME
from sim.games.dogpark.tables import rows
from sim.games.dogpark.tables.ability_row import AbilityRow
from strategies.catalog import parse_strategy
from strategies.heuristic import Ratings
from tests.games.referee import Pick, referee_games
from tests.studies.replay.test_narration import text_of, told
from tests.support import Playthrough, plan_for, play

WORDS = {
    column: get_args(field.annotation)
    for column, field in AbilityRow.model_fields.items()
    if get_origin(field.annotation) is Literal
}
DOGS = [row["id"] for row in GAME.printed_tables.read("dogs")]
BREEDS = ["own", *(row["id"] for row in GAME.printed_tables.read("breeds"))]
DECKS = range(24)
ABILITIES = 40
CHAINS = {"when": ["acquired", "gain", "scout", "swap", "landing"], "gives": ["swap", "scout", "any", "reputation"]}
"""Every third deck has only abilities that can feed each other."""


def wild_row(rng, words):
    """A `needs` outlasts many failures, or one that suits few moments would be rare."""
    needs = rng.choice(words["needs"]) if rng.random() < 0.4 else ""
    for attempt in range(10_000):
        needs = needs if attempt < 200 else ""
        row = {"when": rng.choice(words["when"]), "gives": rng.choice(words["gives"]), "needs": needs}
        asks = row["gives"] in ("any", "swap", "scout")  # large numbers of these are refused, as too long a game
        row["amount"] = rng.choice([1, 1, 2] if asks else [0, 1, 1, 2, 5, 99])
        row["cap"] = rng.choice([1, 2] if asks else [0, 0, 1, 3, 99]) * (row["gives"] != "free_landing")
        row["trigger"] = rng.choice(words["trigger"]) if row["when"] == "gain" else ""
        row |= {column: rng.choice(words[column]) for column in ("per", "where", "pay") if rng.random() < 0.4}
        if row.get("pay"):
            row["pay_count"] = rng.choice([1, 1, 2, 5 if row["pay"] == "any" else 99])
        if needs:
            row |= {"at_least": rng.choice([0, 0, 1, 2, 99]), "at_most": rng.choice(["", "", 0, 2, 99])}
        row["breed"] = rng.choice(BREEDS) if rng.random() < 0.5 else ""
        cells = {column: str(cell) for column, cell in row.items() if cell != ""}
        with suppress(ValidationError):
            AbilityRow(id="wild", name="Wild", **cells)
            return cells
    raise AssertionError("no row is valid")


@cache
def wild_plan(deck, strategy="random", games=1):
    rng = Random(deck)
    words = WORDS | CHAINS if deck % 3 == 0 else WORDS
    abilities = [{"id": f"wild{n}", "name": f"Wild {n}", **wild_row(rng, words)} for n in range(ABILITIES)]
    edits = {f"rules.start_{kind}": rng.choice([0, 2, 2, 9]) for kind in ("reputation", "stick", "treat")}
    edits |= {"rules.lead_size": rng.choice([3, 3, 6]), "rules.auctions": rng.choice([2, 2, 4])}
    for dog in rng.sample(DOGS, 150):
        ability = rng.choice(abilities)
        edits[f"dogs.{dog}.ability"] = ability["id"]
        for column, use in (("trigger", "trigger"), ("gain", "gives")):
            edits[f"dogs.{dog}.{column}"] = rng.choice(["stick", "toy"]) if ability.get(use) == "card" else ""
    plan, changes = (
        plan_for([strategy] * (1 + deck % 4), games=games, log="moves"),
        map(Change, edits, edits.values(), edits),
    )
    components = Components(
        GAME.printed_tables, len(plan.line_up), list(changes), sheets=[Sheet("abilities", abilities, "test", True)]
    )
    return replace(plan, components=components, tables=GAME.pack_tables(components))


def test_the_wild_decks_use_every_word():
    abilities = [row for deck in DECKS for row in wild_plan(deck).components.rows(rows.AbilityRow)]
    assert {column: {getattr(row, column) for row in abilities} for column in WORDS} == {
        column: set(words) for column, words in WORDS.items()
    }


@pytest.mark.parametrize("deck", DECKS)
def test_wild_games_end_and_keep_their_invariants_and_secrets(deck):
    for pick in Pick:
        referee_games(wild_plan(deck), 12, pick)


@pytest.mark.parametrize("deck", DECKS)
def test_every_wild_dog_has_words(deck):
    cards = GAME.about(wild_plan(deck).components)["card_kinds"][1]["cards"]
    assert [card["text"] for card in cards.values() if set(card["text"]) & set("{}_") or "  " in card["text"]] == []


@pytest.mark.parametrize("deck", DECKS)
def test_the_heuristic_plays_wild_games_and_their_logs_add_up(deck):
    plan = replace(
        wild_plan(deck), line_up=["heuristic"] * (1 + deck % 4), specs={"heuristic": parse_strategy("heuristic")}
    )
    logs = play(plan, range(6))
    by_cards = logs["cards"].filter(kind="dog")["points"].sum()
    assert logs["players"].height == 6 * len(plan.line_up)
    assert logs["players"]["points_dogs"].sum() == by_cards


@pytest.mark.parametrize("deck", DECKS[:8])
def test_wild_ratings_are_numbers_and_blind_to_secrets(deck):
    plan = wild_plan(deck)
    game, lookups, rate = Playthrough(plan), plan.heuristics.lookups(plan.tables), native(plan.heuristics.rate)
    ratings, guessed = Ratings(), Ratings()
    for key, legal in enumerate(game):
        before = bytes(game.state)[: game.state.live_bytes]
        rate(game.state, plan.tables, lookups, game.moves, ratings)
        rate(game.resampled(key), plan.tables, lookups, game.moves, guessed)
        assert all(map(math.isfinite, ratings.of[: len(legal)])), game.describe()
        assert ratings.of[: len(legal)] == guessed.of[: len(legal)], game.describe()
        assert bytes(game.state)[: len(before)] == before


@pytest.mark.parametrize("deck", [0, 1, 11])
def test_the_search_plays_wild_games(deck):
    assert play(wild_plan(deck, "mcts:rollouts=2"))["games"].height == 1


@pytest.mark.parametrize("deck", [1, 6])
def test_a_replay_names_the_wild_abilities_that_act(deck):
    lines, _, _ = told(wild_plan(deck))
    assert re.search(r"Wild \d+ \(.*\): .*gained", text_of(lines))
