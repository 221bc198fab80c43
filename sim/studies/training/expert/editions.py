"""Makes random editions of a game, so that the expert learns to play cards and rules that it has never seen.

An edition has another table size, other variants, or edited tables. An edit moves a number by one, or gives a row
other words, which is how abilities are invented. Nothing here knows a game.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from sim.core.components import RULES, Change, Components
from sim.core.components.cells import columns_of
from sim.core.components.fault_sources import cell_key
from sim.core.components.printed import COPIES, SEATS, SET
from sim.core.errors import InputError
from sim.run.plan import Plan, make_plan

OTHER_SIZE_CHANCE = 0.6
VARIANTS_SWITCHED, MOST_VARIANT_CHANCE = 1.5, 0.35
"""About so many variants are switched on or off, though none with more than that chance."""
EDITED_CHANCE = 0.7
TABLE_CHANCE = 0.5
ROW_CHANCE = 0.3
MOST_ROWS = 24
"""Each table is edited with the first chance, and then each of its rows with the second, up to this many."""
RULES_CHANGED = 2
ROWS_AT_A_TIME = 3
"""So many edited rows are checked against the other tables together, and dropped together if they clash."""
TRIES = 4
SOURCE = "training"


def random_edition(plan: Plan, seed: str) -> Plan:
    """Return a valid edition of the plan's game that depends only on the seed. A solo game stays solo."""
    luck = random.Random(seed)
    edition = _with_other_setup(plan, luck)
    return edited(edition, luck) if luck.random() < EDITED_CHANCE else edition


def edited(plan: Plan, luck: random.Random) -> Plan:
    """Return the plan with random edits to its cards and rules."""
    cells = plan.components.cells
    tables = [table for table in cells if table not in (RULES, SEATS) and luck.random() < TABLE_CHANCE]
    groups = [(RULES, [rule]) for rule in luck.sample(list(cells[RULES]), RULES_CHANGED)]
    for table in tables:
        rows = _some_rows(plan.components, table, luck)
        groups += [(table, rows[first : first + ROWS_AT_A_TIME]) for first in range(0, len(rows), ROWS_AT_A_TIME)]
    for table, rows in groups:
        components = plan.components
        for row in rows:
            components = _with_row_edited(components, table, row, luck)
        with suppress(InputError):
            plan = replace(plan, components=components, tables=plan.game.pack_tables(components))
    return plan


def _with_other_setup(plan: Plan, luck: random.Random) -> Plan:
    seats, variants = len(plan.line_up), plan.game.printed_tables.variants
    chance = min(MOST_VARIANT_CHANCE, VARIANTS_SWITCHED / max(1, len(variants)))
    while True:
        sizes = [size for size in plan.game.player_counts if (size == 1) == (seats == 1)]
        size = luck.choice(sizes) if luck.random() < OTHER_SIZE_CHANCE else seats
        chosen = [name for name in variants if (name in plan.variants) != (luck.random() < chance)]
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
    """Yield one number moved by one, or all the words of another row, or one or two new words."""
    cells, other = components.cells[table][row], luck.choice(list(components.cells[table].values()))
    if table == RULES:
        if cells["value"].isdigit():
            yield Change(f"{RULES}.{row}", int(cells["value"]) + luck.choice((-1, 1)), SOURCE)
        return
    kind = components.printed_tables.kinds[table]
    columns = {
        name: column for name, column in columns_of(kind).items() if name not in (*kind.key_columns, COPIES, SET)
    }
    numbers = [name for name, column in columns.items() if column.holds == "number" and cells[name].isdigit()]
    words = [name for name, column in columns.items() if column.holds not in ("number", "prose")]
    way = luck.random()
    if numbers and (way < 0.4 or not words):
        name = luck.choice(numbers)
        edits = {name: str(max(0, int(cells[name]) + luck.choice((-1, 1))))}
    elif way < 0.6:
        edits = {name: other[name] for name in words}
    else:
        used = [name for name in words if cells[name] or other[name] or luck.random() < 0.1]
        chosen = luck.sample(used, min(len(used), luck.randint(1, 2)))
        edits = {name: luck.choice([other[name], *columns[name].choices.ids]) for name in chosen}
    yield from (Change(cell_key(table, row, name), text, SOURCE) for name, text in edits.items() if text != cells[name])
