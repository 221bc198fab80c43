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
from sim.games.dogpark.tables.conditions import SUFFIXES
from sim.games.dogpark.tables.words import ASSIGNED, OTHER_SPACES, UNNUMBERED
from strategies.catalog import parse_strategy
from strategies.heuristic import Ratings
from tests.games.dogpark.invented import EXPANSIONS
from tests.games.referee import Pick, referee_games
from tests.studies.replay.test_narration import text_of, told
from tests.support import Playthrough, plan_for, play

WORDS = {
    column: get_args(field.annotation)
    for column, field in AbilityRow.model_fields.items()
    if get_origin(field.annotation) is Literal and not column[-1].isdigit()
}
DOGS = [row["id"] for row in GAME.printed_tables.read("dogs")]
BREEDS = ["own", *(row["id"] for row in GAME.printed_tables.read("breeds"))]
DECKS = range(24)
ABILITIES = 40
CHAINS = {"when": ["acquired", "gain", "scout", "swap", "landing"], "gives": ["swap", "scout", "any", "reputation"]}
"""Every third deck has only abilities that can feed each other."""
SCORERS = {"when": ["end"], "gives": ["reputation"], "per": [*ASSIGNED, "toys_held"], "needs": [*ASSIGNED, "walked"]}


def is_valid(kind, cells):
    with suppress(ValidationError):
        return bool(kind(id="wild", name="Wild", **cells))
    return False


def as_cells(row):
    return {column: str(cell) for column, cell in row.items() if cell != ""}


def wild_need(rng, needs, suffix=""):
    cells = {"needs": needs, "breed": rng.choice(BREEDS) if rng.random() < 0.5 else ""}
    if needs:
        cells |= {"at_least": rng.choice([0, 0, 1, 2, 99]), "at_most": rng.choice(["", "", 0, 2, 99])}
    return as_cells({column + suffix: cell for column, cell in cells.items()})


def with_some_of(rng, kind, cells, extras):
    """Add about half of the extras, each in the first of a few tries that leaves the row valid."""
    for extra in (extra for extra in extras if rng.random() < 0.5):
        cells = next((more for _ in range(5) if is_valid(kind, more := cells | extra())), cells)
    return cells


def wild_row(rng, words):
    """A `needs` or a `gives` outlasts many failures, or one that suits few moments would be rare."""
    needs, gives = rng.choice(words["needs"]) if rng.random() < 0.4 else "", rng.choice(words["gives"])
    for attempt in range(10_000):
        needs, gives = needs if attempt < 200 else "", gives if attempt < 100 else rng.choice(words["gives"])
        row = {"when": rng.choice(words["when"]), "gives": gives, **wild_need(rng, needs)}
        asks = gives in ("any", "swap", "scout")  # large numbers of these are refused, as too long a game
        row["amount"] = 1 if gives in UNNUMBERED else rng.choice([1, 1, 2] if asks else [0, 1, 1, 2, 5, 99])
        row["cap"] = rng.choice([1, 2] if asks else [0, 0, 1, 3, 99]) * (gives not in UNNUMBERED)
        row["range"] = rng.choice([1, 3, 20]) * (gives in OTHER_SPACES)
        row["trigger"] = rng.choice(words["trigger"]) if row["when"] == "gain" else ""
        row |= {column: rng.choice(words[column]) for column in ("per", "where", "pay") if rng.random() < 0.4}
        if row.get("pay"):
            row["pay_count"] = rng.choice([1, 1, 2, 5 if row["pay"] == "any" else 99])
        if is_valid(AbilityRow, as_cells(row)):
            extras = [
                lambda: {"every": rng.choice(["2", "3", "99"])},
                lambda: {"when_2": rng.choice(words["when"])},
                lambda: {"when_3": rng.choice(words["when"])},
                lambda: wild_need(rng, rng.choice(words["needs"]), rng.choice(["_2", "_3"])),
            ]
            return with_some_of(rng, AbilityRow, as_cells(row), extras)
    raise AssertionError("no row is valid")


def wild_abilities(rng, deck):
    """Return the rows of each ability. The last few score at the end, where most of them compete for resources."""
    abilities = []
    for number in range(ABILITIES):
        words = WORDS | (CHAINS if deck % 3 == 0 else SCORERS if number >= ABILITIES - 6 else {})
        rows = [{"name": f"Wild {number}", **wild_row(rng, words)} for _ in range(rng.choice([1, 1, 1, 2, 2, 4]))]
        parts = [row | {"id": f"wild{number}_{n}", "part_of": f"wild{number}"} for n, row in enumerate(rows[1:])]
        abilities.append([rows[0] | {"id": f"wild{number}"}, *parts])
    return abilities


@cache
def wild_plan(deck, strategy="random", games=1):
    """Every fifth deck has the expansions too, and every Solo Objective has conditions."""
    rng = Random(deck)
    abilities = wild_abilities(rng, deck)
    edits = {f"rules.start_{kind}": rng.choice([0, 2, 2, 9]) for kind in ("reputation", "stick", "treat")}
    edits |= {"rules.lead_size": rng.choice([3, 3, 6]), "rules.auctions": rng.choice([2, 2, 4])}
    for dog in rng.sample(DOGS, 150):
        ability = rng.choice(abilities)
        edits[f"dogs.{dog}.ability"] = ability[0]["id"]
        uses = {column for row in ability for column, cell in row.items() if cell == "card"}
        for column, is_used in (("trigger", uses - {"gives"}), ("gain", "gives" in uses)):
            edits[f"dogs.{dog}.{column}"] = rng.choice(["stick", "toy"]) if is_used else ""
    for objective in GAME.printed_tables.read("solo_objectives"):
        needs = [lambda end=end: wild_need(rng, rng.choice(WORDS["needs"]), end) for end in SUFFIXES]
        cells = with_some_of(rng, rows.SoloObjectiveRow, {}, needs)
        edits |= {f"solo_objectives.{objective['id']}.{key}": cell for key, cell in cells.items() if cell != "own"}
    plan = plan_for([strategy] * (1 + deck % 4), games=games, log="moves")
    sheets = GAME.printed_tables.sheets_of(EXPANSIONS if deck % 5 == 0 else ())
    sheets.append(Sheet("abilities", [row for ability in abilities for row in ability], "test", True))
    changes = list(map(Change, edits, edits.values(), edits))
    components = Components(GAME.printed_tables, len(plan.line_up), changes, sheets=sheets)
    return replace(plan, components=components, tables=GAME.pack_tables(components))


def test_the_wild_decks_use_every_word_and_column():
    abilities = [row for deck in DECKS for row in wild_plan(deck).components.rows(rows.AbilityRow)]
    wild = [row for row in abilities if row.id.startswith("wild")]
    assert {column: set(words) - {getattr(row, column) for row in wild} for column, words in WORDS.items()} == {
        column: set() for column in WORDS
    }
    assert [column for column in AbilityRow.model_fields if not any(getattr(row, column) for row in wild)] == []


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


@pytest.mark.parametrize("deck", [0, 1, 7])
def test_the_search_plays_wild_games(deck):
    assert play(wild_plan(deck, "mcts:rollouts=2"))["games"].height == 1


@pytest.mark.parametrize("deck", [1, 6])
def test_a_replay_names_the_wild_abilities_that_act(deck):
    lines, _, _ = told(wild_plan(deck))
    assert re.search(r"Wild \d+ \(.*\): .*gained", text_of(lines))
