"""Finds the line of a config or sheet that most likely caused a fault."""

from collections.abc import Iterator, Sequence

from sim.core.components.printed import RULES, Change
from sim.core.components.sheets import SheetTables


def cell_key(table: str, row: str, column: str) -> str:
    """Return the key by which `[set]` names a cell."""
    return f"{RULES}.{row}" if table == RULES else f"{table}.{row}.{column}"


def split_key(key: str, tables: SheetTables) -> tuple[str, str, str]:
    """Return the table, row and column that a key names. The last two may be blank, and an id may hold dots."""
    table, _, rest = key.partition(".")
    if table == RULES:
        return table, rest, "value" if rest else ""
    row, dot, column = rest.rpartition(".")
    return (table, row, column) if dot and rest not in tables.cells.get(table, ()) else (table, rest, "")


def fault_source(keys: Sequence[str], changes: Sequence[Change], tables: SheetTables) -> str:
    """Return the place of the likeliest cause of a fault in any of these cells, rows or tables."""
    return next(_likely_sources(keys, changes, tables), keys[0])


def _likely_sources(keys: Sequence[str], changes: Sequence[Change], tables: SheetTables) -> Iterator[str]:
    """Yield places, likeliest first: edits before printed values, and the row or cell itself before its table."""

    def changes_under(prefixes: Sequence[str], by_variant: bool = False) -> Iterator[str]:
        starts = tuple(f"{prefix}." for prefix in prefixes)
        for change in reversed(changes):
            if change.by_variant == by_variant and f"{change.key}.".startswith(starts):
                yield f'{change.source}, "{change.key}"'

    parts = [split_key(key, tables) for key in keys]
    whole = {table: tables.differences[table] for table, row, _ in parts if not row and table in tables.differences}
    yield from changes_under([key for key in keys if "." in key])
    for table, row, column in parts:
        if tables.is_edited(table, row, column):
            yield tables.places[table, row].at(column)
    for table, differences in whole.items():
        if differences.added:
            yield tables.places[table, differences.added[-1]].sheet.source
        elif differences.removed:
            yield next(sheet.source for sheet in tables.sheets if sheet.table == table and not sheet.adds)
    yield from changes_under(keys)
    for table, differences in whole.items():
        yield from (tables.places[table, row].at(column) for row, column in differences.cells)
    yield from changes_under(keys, by_variant=True)
    yield from (tables.places[table, row].at(column) for table, row, column in parts if (table, row) in tables.places)
