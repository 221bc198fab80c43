"""The tables of a designer's game. Its sheets under `[components]` take the place of printed tables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, NoReturn, Self
from zlib import crc32

from pydantic import BeforeValidator, Field, create_model

from sim.core.components import RULES, Components, PrintedTables, Row
from sim.core.components.cells import fold
from sim.core.components.printed import COPIES
from sim.core.errors import unknown
from sim.run.sheets.header import QUANTITIES, name_headings

MAX_COPIES, MAX_NUMBER = 1000, 1_000_000_000
Columns = tuple[tuple[str, str], ...]
"""Each column's name, and the name of its type in TYPES. In the table of rules, each rule's."""


def _decimal(text: str) -> str:
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise ValueError(f'the mark in "{text}" could be for thousands or decimals. Leave it out, or write {text}0.')
    return text.replace(",", ".")


TYPES: dict[str, Any] = {
    "text": (str, ""),
    "whole number": (Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)], 0),
    "decimal": (Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_decimal)], 0.0),
    "true or false": (bool, False),
    COPIES: (Annotated[int, Field(ge=0, le=MAX_COPIES)], 1),
}
"""Each type of column, with what a blank cell means."""


class CustomRow(Row):
    """The base of the row types that `row_type` makes."""

    is_custom = True
    columns: ClassVar[Columns]


@cache
def row_type(table: str, columns: Columns) -> type[CustomRow]:
    """Return the row type of a table with these columns."""
    kind: type[CustomRow] = create_model(table, __base__=CustomRow, **{name: TYPES[holds] for name, holds in columns})
    kind.table, kind.columns = table, columns
    return kind


def field_name(name: str) -> str:
    """Return the name that a column has in a row type. One that a row has for another purpose gets an underscore."""
    return f"{name}_" if hasattr(CustomRow, name) or name in (*CustomRow.__class_vars__, "self") else name


@dataclass(frozen=True)
class Table:
    """One of the game's tables, as plain data."""

    name: str
    columns: Columns
    rows: tuple[tuple[tuple[str, str], ...], ...] = ()
    """Each row gives the text of its cell in each column."""


class CustomTables(PrintedTables):
    """Gives a designer's own tables in the way that a built-in game gives its printed ones."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = {table.name: table for table in tables}
        kinds = tuple(row_type(table.name, table.columns) for table in tables if table.name != RULES)
        super().__init__(Path(), kinds, row_type(RULES, self.tables.get(RULES, Table(RULES, ())).columns))
        vars(self).update(variants={}, rulings=[])

    def read(self, table: str) -> list[dict[str, str]]:
        return list(map(dict, self.tables[table].rows)) if table in self.tables else []


class GameRow(dict[str, Any]):
    """A row as the game gets it. All games share it, so it is read-only, and a copy of it is the row itself."""

    def __init__(self, table: str, cells: Mapping[str, Any]) -> None:
        super().__init__(cells)
        attributes = {name: value for name, value in cells.items() if not hasattr(dict, name)}
        vars(self).update(
            {"table": table, **attributes}, _table=table, _hash=crc32(str(cells["id"]).encode()), _spellings={}
        )

    def __missing__(self, name: str) -> Any:
        if (column := self._column(name)) is None:
            raise LookupError(unknown(f"column of {self._table}", name, self))
        return self[column]

    def get(self, name: str, default: Any = None) -> Any:
        return default if (column := self._column(name)) is None else self[column]

    def _column(self, name: str) -> str | None:
        """Return the column that a name means, which may be spelt as the sheet's heading is."""
        if name not in self._spellings:
            known = dict.fromkeys(QUANTITIES, COPIES) | dict.fromkeys(name_headings(self._table), "name")
            self._spellings[name] = (known | {fold(column): column for column in self}).get(fold(str(name)))
        column: str | None = self._spellings[name]
        return column if column in self else None

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(unknown(f"column of {vars(self).get('_table')}", name, self))

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a row cannot be changed, since every game shares it. Change a copy, made with dict(row)")

    __setitem__ = __setattr__ = __delitem__ = update = pop = popitem = clear = setdefault = _refuse  # type: ignore[assignment]

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return str(self["name"])

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return GameRow, (self._table, dict(self))


def game_row(row: Row) -> GameRow:
    """Return one copy of a row, for the game."""
    cells = {name.removesuffix("_"): value for name, value in row}
    return GameRow(row.table, cells | {"name": cells.get("name") or row.key, COPIES: 1})


def game_tables(components: Components) -> dict[str, list[GameRow]]:
    """Return every table for the game, with a row for each copy of a card, and one for each rule."""
    printed = components.printed_tables
    tables = {
        kind.table: [each for row in components.rows(kind) for each in [game_row(row)] * getattr(row, COPIES)]
        for kind in printed.row_types
    }
    rules = ((name.removesuffix("_"), value) for name, value in components.rules(printed.rules_type))
    rows = [GameRow(RULES, {"id": name, "name": name, "value": value}) for name, value in rules]
    return tables | ({RULES: rows} if rows else {})
