"""A game's tables: read from its data folder, changed by variants and `[set]`, and validated row by row."""

import csv
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NoReturn, TypeVar, cast

from pydantic import BaseModel, ConfigDict, ValidationError

from sim.core.errors import InputError, unknown
from sim.core.validation import as_written, explain

RULES = "rules"
PRINTED = "printed"


class Row(BaseModel):
    """A row of a table, named after the CSV file that holds it. A blank cell takes the column's default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    table: ClassVar[str]
    key_columns: ClassVar[tuple[str, ...]] = ("id",)

    @property
    def key(self) -> str:
        return "-".join(getattr(self, column) for column in self.key_columns)


R = TypeVar("R", bound=Row)


class Variant(BaseModel):
    model_config = ConfigDict(defer_build=True)
    summary: str
    players: list[int] | None = None
    excludes: list[str] = []
    requires: list[str] = []
    set: dict[str, Any]


@dataclass(frozen=True)
class Change:
    """One `KEY = VALUE`, and where it was written."""

    key: str
    value: object
    source: str


@dataclass(frozen=True)
class Sheet:
    """Rows that take the place of a built-in table, or join it. A column that a row lacks is blank."""

    table: str
    rows: Sequence[Mapping[str, str]]
    source: str
    adds: bool = False


@dataclass(frozen=True)
class Box:
    """A game as printed."""

    folder: Path
    row_types: tuple[type[Row], ...]
    rules_type: type[Row]
    """A column for each row of rules.csv."""

    def read(self, table: str) -> list[dict[str, str]]:
        with (self.folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    @cached_property
    def variants(self) -> dict[str, Variant]:
        text = (self.folder / "variants.toml").read_text(encoding="utf-8")
        return {name: Variant(**entry) for name, entry in tomllib.loads(text).items()}

    def changes_of(self, variants: Sequence[str]) -> list[Change]:
        return [Change(*entry, f"variant {name}") for name in variants for entry in self.variants[name].set.items()]

    @cached_property
    def rulings(self) -> list[str]:
        """How each question that the rulebook leaves open is settled."""
        return [row["ruling"] for row in self.read("rulings")]


@dataclass(frozen=True)
class Spare:
    """A card that an experiment puts in, and the tables that it comes from."""

    source: "Components"
    row: Row


class Components:
    """The tables that one run plays with, and who plays: later changes win over earlier ones."""

    def __init__(
        self,
        box: Box,
        players: int,
        changes: Sequence[Change] = (),
        solo_objective: str = "all",
        sheets: Sequence[Sheet] = (),
    ) -> None:
        self.box, self.players, self.solo_objective, self.sheets = box, players, solo_objective, sheets
        self.spares: Sequence[Spare] = ()
        self.cells = {kind.table: _by_key(kind, box.read(kind.table)) for kind in box.row_types}
        """The text of every cell, by table, row and column."""
        self.cells[RULES] = {row["id"]: row for row in box.read(RULES)}
        for sheet in sheets:
            kind = next((kind for kind in box.row_types if kind.table == sheet.table), None)
            columns = list(kind.model_fields) if kind else ["id", "value", "meaning"]
            rows = _by_key(kind or Row, [{column: row.get(column, "") for column in columns} for row in sheet.rows])
            self.cells[sheet.table] = self.cells[sheet.table] | rows if sheet.adds else rows
        self.printed: dict[str, str] = {}
        """What each changed cell held before."""
        latest = {change.key: change for change in changes}
        self.changes = {change.key: change for change in changes if change is latest[change.key]}
        for change in self.changes.values():
            self._apply(change)
        self._rows = {
            kind: [self._validate(kind, f"{kind.table}.{key}", row) for key, row in self.cells[kind.table].items()]
            for kind in box.row_types
        }
        values = {name: row["value"] for name, row in self.cells[RULES].items()}
        self._rows[box.rules_type] = [self._validate(box.rules_type, RULES, values)]

    def with_changes(self, changes: Sequence[Change]) -> "Components":
        """These tables, changed further."""
        return Components(self.box, self.players, [*self.changes.values(), *changes], self.solo_objective, self.sheets)

    def rows(self, kind: type[R]) -> list[R]:
        return cast(list[R], self._rows[kind])

    def rules(self, kind: type[R]) -> R:
        return self.rows(kind)[0]

    def numbered(self, deck: Sequence[R]) -> list[R]:
        """A deck's rows, and then those of its spares: every card that a state can name by its number."""
        return [*deck, *(cast(R, spare.row) for spare in self.spares if deck and spare.row.table == deck[0].table)]

    def ids(self, kind: type[Row]) -> list[str]:
        return list(self.cells[kind.table])

    def listing(self) -> Iterator[tuple[str, str, str]]:
        """Every key that `[set]` accepts, with its value and its source."""
        values = {f"{RULES}.{name}": row["value"] for name, row in self.cells[RULES].items()}
        for kind in self.box.row_types:
            for key, row in self.cells[kind.table].items():
                values |= {f"{kind.table}.{key}.{column}": row[column] for column in _editable(kind)}
        for key, value in values.items():
            yield key, value, self.changes[key].source if key in self.changes else PRINTED

    def refuse(self, problem: str, *keys: str) -> NoReturn:
        """Stop with a problem, placed at the latest change to any of these keys, rows or tables."""
        for change in reversed(self.changes.values()):
            if any(f"{change.key}.".startswith(f"{key}.") for key in keys):
                raise InputError(f'{change.source}, "{change.key}": {problem}')
        raise InputError(f"{keys[0]}: {problem}")

    def note_fault(self, problem: str, *keys: str) -> None:
        """Like `refuse`, for a problem that leaves the other checks able to go on."""
        self.refuse(problem, *keys)

    def _apply(self, change: Change) -> None:
        def check(what: str, name: str, known: Sequence[str]) -> None:
            if name not in known:
                raise InputError(f'{change.source}, "{change.key}": {unknown(what, name, known)}')

        table, _, place = change.key.partition(".")
        check("table", table, list(self.cells))
        if table == RULES:
            row, column = place, "value"
            check("rule", row, list(self.cells[RULES]))
        else:
            row, dot, column = place.rpartition(".")
            if not dot:
                self.refuse('name a table, a row and a column, as in "TABLE.ID.COLUMN".', change.key)
            check(f"row of {table}", row, list(self.cells[table]))
            check("column", column, _editable(next(kind for kind in self.box.row_types if kind.table == table)))
        if isinstance(change.value, list):
            self.refuse("a list does not fit in a cell. Give one number or one piece of text.", change.key)
        self.printed[change.key] = self.cells[table][row][column]
        self.cells[table][row][column] = str(as_written(change.value)).strip()

    def _validate(self, kind: type[Row], place: str, cells: Mapping[str, str]) -> Row:
        try:
            return kind(**{column: text for column, text in cells.items() if text != ""})
        except ValidationError as error:
            fault = error.errors()[0]
            self.refuse(explain(fault), ".".join([place, *map(str, fault["loc"])]))


def _by_key(kind: type[Row], rows: list[dict[str, str]]) -> dict[str, dict[str, str]]:
    return {"-".join(row[column] for column in kind.key_columns): row for row in rows}


def _editable(kind: type[Row]) -> list[str]:
    return [column for column in kind.model_fields if column not in kind.key_columns]
