"""Whatever valid rows the tables hold, games end and keep their invariants.

Rows are drawn from the row types alone, so a new column or word is tried without a change here.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from pydantic import ValidationError

from sim.core.components import Change, Components, Sheet
from sim.core.components.cells import columns_of
from sim.core.errors import InputError
from sim.games.parks.tables import in_play
from sim.run.games import load_game
from tests.games.referee import Pick, referee_games
from tests.support import plan_for, play

EDITIONS = 12
DRAWS = 3
"""Of each table, until one is valid."""
NUMBERS = ["0", "0", "1", "1", "1", "2", "2", "3", "4", "5", "8", "20", "99"]
UNPRINTED_WORDS = {("parks", "instant"): ["canteen"]}
"""These are allowed in a column of free text, although no printed row has them."""
AS_PRINTED = ("abilities", "ratings", "rules")
"""Abilities have a test of their own, and rules are drawn one at a time."""


def random_cell(luck, tables, kind, name):
    column = columns_of(kind)[name]
    if column.holds == "number":
        return luck.choice(NUMBERS)
    words = {"truth": ["true", "false"], "choice": list(column.choices.ids)}.get(column.holds)
    if (kind.table, name) in UNPRINTED_WORDS and luck.random() < 0.3:
        words = UNPRINTED_WORDS[kind.table, name]
    if name in kind.refers_to and luck.random() < 0.5:
        words = list(tables.cells[kind.refers_to[name]])
    return luck.choice(words or [row[name] for row in tables.printed_tables.cells[kind.table].values()])


def random_row(luck, tables, kind, row):
    """A walk through valid rows. A step changes a few cells, as some words are valid only together."""
    names = [name for name in row if name not in ("name", "next", *kind.key_columns)]
    for _ in range(12 if names else 0):
        step = row | {name: random_cell(luck, tables, kind, name) for name in luck.choices(names, k=luck.randint(1, 3))}
        with suppress(ValidationError):
            kind(**{name: text for name, text in step.items() if text})
            row = step
    return row


def random_sheet(luck, tables, kind):
    """Some printed rows are dropped, some are changed, and some are new."""
    printed = list(tables.printed_tables.cells[kind.table].values())
    keeps, changes = luck.choice([1, 1, 0.8, 0.3]), luck.choice([0.1, 0.5, 1])
    new = 5 if kind.table == "awards" else luck.choice([0, 1, 5])  # a new breed needs an award
    rows = [row for row in printed if luck.random() < keeps]
    if "id" in kind.model_fields and kind.table not in ("spaces", "setups", "seats"):
        rows += [luck.choice(printed) | {"id": f"{kind.table}-{n}"} for n in range(new)]
    rows = [random_row(luck, tables, kind, row) if luck.random() < changes else row for row in rows]
    for name in ("trigger", "gain") if kind.table == "dogs" else ():
        abilities = {dog["ability"] for dog in printed if dog[name]}
        rows = [row | {name: row[name] or "ball" if row["ability"] in abilities else ""} for row in rows]
    if card := {"location_bonuses": "card", "campsites": "tile"}.get(kind.table):  # whose rows share their copies
        copies = {row[card]: luck.choice(["", "", "0", "2"]) for row in rows}
        rows = [row | {"copies": copies[row[card]]} for row in rows]
    return Sheet(kind.table, rows, "random")


@cache
def random_plan(name, seed):
    """Each table, and then some rules, are drawn in turn, and kept if the game stays valid."""
    luck, game = random.Random(f"{name} {seed}"), load_game(name).game
    printed_tables, players = game.printed_tables, game.player_counts[seed % len(game.player_counts)]
    variants = ["nightfall"] if name == "parks" and seed % 3 else []
    plan = plan_for(
        ["expert", "mcts:rollouts=2", *["heuristic"] * 3][:players], name, variants=variants, games=1, log="moves"
    )
    components = plan.components
    for kind in (kind for table, kind in sorted(printed_tables.kinds.items()) if table not in AS_PRINTED):
        for _ in range(DRAWS):
            with suppress(InputError):
                sheets = [*components.sheets, random_sheet(luck, components, kind)]
                drawn = Components(printed_tables, players, printed_tables.changes_of(variants), sheets=sheets)
                game.pack_tables(drawn)
                components = drawn
                break
    for rule in luck.sample(list(printed_tables.cells["rules"]), 10):
        change = Change(f"rules.{rule}", random_cell(luck, components, printed_tables.rules_type, rule), "random")
        with suppress(InputError):
            drawn = components.with_changes([change])
            game.pack_tables(drawn)
            components = drawn
    return replace(plan, components=components, tables=game.pack_tables(components))


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_games_with_random_tables_end_and_keep_their_invariants(game):
    tried = Counter()
    for seed in range(EDITIONS):
        plan = random_plan(game, seed)
        try:
            for pick in Pick:
                referee_games(plan, 10, pick)
            assert play(plan, range(plan.rotations))["players"].height == plan.rotations * len(plan.line_up)
            plan.game.about(plan.components)
        except Exception as error:
            error.add_note(f"in random_plan({game!r}, {seed})")
            raise
        tried.update(table for table, found in plan.components.from_sheets.differences.items() if found)
    assert set(tried) == set(plan.game.printed_tables.kinds) - set(AS_PRINTED)


def test_the_random_parks_have_wildlife_in_their_prices_and_draw_canteens():
    parks = [park for seed in range(EDITIONS) for park in in_play.parks(random_plan("parks", seed).components)]
    assert sum(1 <= park.wildlife <= 2 for park in parks) >= 10
    assert sum(park.instant == "canteen" for park in parks) >= 10
