"""Makes random editions of a game, so that the expert learns to play cards and rules that it has never seen.

An edition has another table size, other variants, or edited tables. An edit moves a number by one, or takes the word
that another row has in the same column, which is how abilities are invented. Nothing here knows a game.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sim.core.components import RULES, Change, Components
from sim.core.components.cells import columns_of
from sim.core.components.fault_sources import cell_key
from sim.core.components.printed import COPIES, SEATS
from sim.core.errors import InputError
from sim.run.plan import Plan, make_plan

OTHER_SIZE_CHANCE = 0.6
VARIANT_CHANCE = 0.25
"""The chance that each variant is switched, on or off."""
EDITED_CHANCE = 0.7
TABLE_CHANCE = 0.5
ROW_CHANCE = 0.3
MOST_ROWS = 30
"""Each table is edited with the first chance, and then each of its rows with the second, up to this many."""
RULES_CHANGED = 2
TRIES = 4
SOURCE = "training"


def random_edition(plan: Plan, seed: str) -> Plan:
    """Return a valid edition of the plan's game that depends only on the seed. A solo game stays solo."""
    luck = random.Random(seed)
    edition = _with_other_setup(plan, luck)
    return edited(edition, luck) if luck.random() < EDITED_CHANCE else edition


def edited(plan: Plan, luck: random.Random) -> Plan:
    """Return the plan with random edits to its cards and rules."""
    components = plan.components
    tables = [table for table in components.cells if table not in (RULES, SEATS) and luck.random() < TABLE_CHANCE]
    rules = luck.sample(list(components.cells[RULES]), RULES_CHANGED)
    steps = [
        *([(table, row) for row in _some_rows(components, table, luck)] for table in tables),
        *([(RULES, rule)] for rule in rules),
    ]
    for rows in steps:
        for _ in range(TRIES):
            candidate = components
            for table, row in rows:
                candidate = _with_row_edited(candidate, table, row, luck)
            with suppress(InputError):  # rows that are valid alone may clash with each other
                plan, components = (
                    replace(plan, components=candidate, tables=plan.game.pack_tables(candidate)),
                    candidate,
                )
                break
            rows = rows[: (len(rows) + 1) // 2]
    return plan


def _with_other_setup(plan: Plan, luck: random.Random) -> Plan:
    seats, variants = len(plan.line_up), plan.game.printed_tables.variants
    while True:
        sizes = [size for size in plan.game.player_counts if (size == 1) == (seats == 1)]
        size = luck.choice(sizes) if luck.random() < OTHER_SIZE_CHANCE else seats
        chosen = [name for name in variants if (name in plan.variants) != (luck.random() < VARIANT_CHANCE)]
        with suppress(InputError):  # some variants exclude others, or need a certain number of players
            settings = plan.config.settings.model_copy(update={"players": ["heuristic"] * size, "variants": chosen})
            return make_plan(replace(plan.config, settings=settings, seats=None), allow_empty_seats=True)


def _some_rows(components: Components, table: str, luck: random.Random) -> list[str]:
    rows = [row for row in components.cells[table] if luck.random() < ROW_CHANCE]
    return luck.sample(rows, min(len(rows), MOST_ROWS))


def _with_row_edited(components: Components, table: str, row: str, luck: random.Random) -> Components:
    for _ in range(TRIES):
        with suppress(InputError):
            return components.with_changes(list(_row_edits(components, table, row, luck)))
    return components


def _row_edits(components: Components, table: str, row: str, luck: random.Random) -> Iterator[Change]:
    """Yield edits to up to three cells. Words come from one other row, since some are valid only together."""
    printed, cells = components.printed_tables, components.cells[table][row]
    if table == RULES:
        if cells["value"].isdigit():
            yield Change(f"{RULES}.{row}", int(cells["value"]) + luck.choice((-1, 1)), SOURCE)
        return
    kind, other = printed.kinds[table], luck.choice(list(components.cells[table].values()))
    columns = {name: column for name, column in columns_of(kind).items() if column.holds != "prose"}
    names = [name for name in columns if name not in (*kind.key_columns, COPIES)]
    for name in luck.sample(names, min(len(names), luck.randint(1, 3))):
        if columns[name].holds == "number" and cells[name].isdigit():
            value = str(max(0, int(cells[name]) + luck.choice((-1, 1))))
        elif columns[name].holds == "choice" and luck.random() < 0.5:
            value = luck.choice(list(columns[name].choices.ids))
        else:
            value = other[name]
        yield Change(cell_key(table, row, name), value, SOURCE)
