"""Builds a game's tables from its printed data and any sheets, applies variants and `[set]`, and validates them."""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn, TypeVar, cast

from pydantic import ValidationError

from sim.core.components.cells import THOUSANDS, Spellings, columns_of
from sim.core.components.fault_sources import cell_key, fault_source, split_key
from sim.core.components.printed import RULES, Change, PrintedTables, Row, Sheet
from sim.core.components.sheets import SheetTables
from sim.core.components.validation import as_written, explain
from sim.core.errors import Faults, InputError, unknown

PRINTED = "printed"
R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class ExtraCard:
    """A card that an experiment puts in, and the tables that it comes from."""

    source: "Components"
    row: Row


class Components:
    """Holds the validated tables that one run plays with, and its number of players.

    Changes win over sheets, and later changes win over earlier ones.
    """

    def __init__(
        self,
        printed_tables: PrintedTables,
        players: int,
        changes: Sequence[Change] = (),
        solo_objective: str = "all",
        sheets: Sequence[Sheet] = (),
    ) -> None:
        self.printed_tables, self.sheets = printed_tables, sheets
        self.players, self.solo_objective = players, solo_objective
        self.extra_cards: Sequence[ExtraCard] = ()
        self.changes: dict[str, Change] = {}
        """The changes in force, by their keys as the tables spell them."""
        self.before_changes: dict[str, str] = {}
        """The text that each changed cell held before its first change, by key."""
        self._valid: dict[str, dict[str, Row]] = {table: {} for table in printed_tables.kinds}
        self._rows: dict[type[Row], list[Row]] = {}
        self._faults: Faults | None = None
        with self.checking() as faults:
            self.from_sheets = SheetTables(printed_tables, sheets, faults)
            """The printed tables with the sheets applied, before any variant or `[set]`."""
            self.cells = dict(self.from_sheets.cells)
            """The text of every cell, by table, row and column."""
            self._change(changes)
            self._validate(self.cells)
            if faults and not self.from_sheets.unread and printed_tables.rules_type in self._rows:
                printed_tables.check_cards(self)

    def with_changes(self, changes: Sequence[Change]) -> "Components":
        """Return a copy of these tables with further changes. Only the rows that change are copied and validated."""
        other = copy.copy(self)
        other.extra_cards, other._faults = (), None
        other.cells, other.changes = dict(self.cells), dict(self.changes)
        other.before_changes = dict(self.before_changes)
        other._valid, other._rows = dict(self._valid), dict(self._rows)
        with other.checking():
            other._validate(other._change(changes))
        return other

    def rows(self, kind: type[R]) -> list[R]:
        """Return the validated rows of one table, in order."""
        return cast(list[R], self._rows[kind])

    def rows_of(self, table: str) -> list[Row]:
        """Return the rows of the table with this name. One version of a custom game may lack a table of another's."""
        return self._rows.get(self.printed_tables.kinds.get(table, Row), [])

    def rules(self, kind: type[R]) -> R:
        """Return the rules table as one object, with a field for each rule."""
        return self.rows(kind)[0]

    def ids(self, kind: type[Row]) -> list[str]:
        """Return the ids of one table's rows, in order."""
        return list(self.cells[kind.table])

    def cell(self, key: str, as_printed: bool = False) -> str:
        """Return a cell's text. With `as_printed`, return the printed text, or the sheet's if the row is a new one."""
        table, row, column = split_key(key, self.from_sheets)
        if as_printed:
            return self.printed_tables.cells[table].get(row, self.from_sheets.cells[table][row])[column]
        return self.cells[table][row][column]

    def is_edited(self, key: str) -> bool:
        """Return whether a change or a sheet set this cell."""
        return key in self.changes or self.from_sheets.is_edited(*split_key(key, self.from_sheets))

    def is_added(self, row: Row) -> bool:
        """Return whether this row came from a sheet under `[add]`, or from a variant."""
        place = self.from_sheets.places.get((row.table, row.key))
        return place is not None and place.sheet.adds

    def listing(self) -> Iterator[tuple[str, str, str]]:
        """Yield every key that `[set]` accepts, with its value and its source."""
        for table in (RULES, *(kind.table for kind in self.printed_tables.row_types)):
            columns = self._editable(table)
            for name, row in self.cells[table].items():
                source = str(self.from_sheets.places.get((table, name), PRINTED))
                for column in columns:
                    key = cell_key(table, name, column)
                    yield key, row[column], self.changes[key].source if key in self.changes else source

    @contextmanager
    def checking(self) -> Iterator[Faults]:
        """Collect the faults that are noted in this block, and raise one InputError with them all at its end."""
        self._faults = faults = Faults()
        try:
            yield faults
        except InputError as error:
            faults.note(str(error))
        finally:
            self._faults = None
        faults.refuse_any()

    def refuse(self, problem: str, *keys: str) -> NoReturn:
        """Raise an InputError that names the likeliest cause of a problem in these cells, rows or tables."""
        raise InputError(self._with_source(problem, keys))

    def note_fault(self, problem: str, *keys: str) -> None:
        """Record a problem as `refuse` would word it, and let the other checks go on. Outside `checking`, raise it."""
        if self._faults is None:
            self.refuse(problem, *keys)
        self._faults.note(partial(self._with_source, problem, keys))

    def _with_source(self, problem: str, keys: Sequence[str]) -> str:
        return f"{fault_source(keys, list(self.changes.values()), self.from_sheets)}: {problem}"

    def _editable(self, table: str) -> list[str]:
        kind = self.printed_tables.kinds[table]
        return ["value"] if table == RULES else [name for name in kind.model_fields if name not in kind.key_columns]

    def _change(self, changes: Sequence[Change]) -> dict[str, dict[str, None]]:
        """Apply changes to the cells, and return the ids of the rows that changed, by table."""
        assert self._faults is not None
        changed: dict[str, dict[str, None]] = {}
        for change in changes:
            try:
                cell = self._cell_of(change)
            except InputError as error:
                self._faults.note(f'{change.source}, "{change.key}": {error}')
                continue
            if cell:
                (table, row, column), key = cell, cell_key(*cell)
                if table not in changed:
                    self.cells[table], changed[table] = dict(self.cells[table]), {}
                self.before_changes.setdefault(key, self.cells[table][row][column])
                text = self.from_sheets.tidy(table, row, column, str(as_written(change.value)))
                self.cells[table][row], changed[table][row] = self.cells[table][row] | {column: text}, None
                self.changes.pop(key, None)
                self.changes[key] = replace(change, key=key)
        for key, change in self.changes.items():
            if change.by_variant:
                self._check_no_edit_is_lost(key, change)
        return changed

    def _cell_of(self, change: Change) -> tuple[str, str, str] | None:
        """Return the table, row and column of a change, or None if its row was dropped and it can be skipped."""

        def find(what: str, name: str, known: Spellings) -> str:
            if found := known.find(name):
                return found
            raise InputError(unknown(what, name, known.ids))

        name, _, place = change.key.partition(".")
        table = name if name in self.cells else find("table", name, Spellings(self.cells))
        row, dot, column = (place, ".", "value") if table == RULES else place.rpartition(".")
        if not dot:
            raise InputError('name a table, a row and a column, as in "TABLE.ID.COLUMN".')
        if row not in self.cells[table]:
            if change.by_variant or table in self.from_sheets.unread:
                return None
            row = find("rule" if table == RULES else f"row of {table}", row, self.from_sheets.spellings(table))
        if column not in self._editable(table):
            column = find("column", column, Spellings(self._editable(table)))
        if isinstance(change.value, list):
            raise InputError("a list does not fit in a cell. Give one number or one piece of text.")
        return table, row, column

    def _check_no_edit_is_lost(self, key: str, change: Change) -> None:
        """Note a fault if a variant would overwrite a cell that a sheet edited.

        A sheet may hold the value that any variant gives the cell. The variant in force then wins.
        """
        table, row, column = split_key(key, self.from_sheets)
        edit, value = self.before_changes[key], self.cells[table][row][column]
        variants = self.printed_tables.variants.values()
        readings = [value, *(str(as_written(each.set[key])) for each in variants if key in each.set)]
        is_a_reading = any(self.from_sheets.column(table, row, column).same(edit, reading) for reading in readings)
        if self.from_sheets.is_edited(table, row, column) and not is_a_reading:
            assert self._faults is not None
            self._faults.note(
                f"{self.from_sheets.places[table, row].at(column)}: the {change.source} sets this cell to {value}, "
                f'which would undo your edit. Set "{key}" under [set], which wins over a variant, or remove the '
                "variant."
            )

    def _validate(self, changed: Mapping[str, Iterable[str]]) -> None:
        for table, keys in changed.items():
            if table == RULES:
                values = {name: row["value"] for name, row in self.cells[RULES].items()}
                if rules := self._validated(self.printed_tables.rules_type, RULES, values):
                    self._rows[self.printed_tables.rules_type] = [rules]
                continue
            kind, valid = self.printed_tables.kinds[table], dict(self._valid[table])
            for key in keys:
                if row := self._validated(kind, f"{table}.{key}", self.cells[table][key]):
                    valid[key] = row
            self._valid[table], self._rows[kind] = valid, list(valid.values())
        if self._faults:
            self._drop_rows_with_broken_references()

    def _validated(self, kind: type[Row], place: str, cells: Mapping[str, str]) -> Row | None:
        assert self._faults is not None
        for column, table in kind.refers_to.items():
            is_known = cells[column] in ("", *kind.other_words) or cells[column] in self.cells[table]
            if not is_known and table not in self.from_sheets.unread:
                self._faults.note(partial(self._unknown_row, kind, place, column, cells[column]))
        cells = dict(cells)
        for column, text in cells.items():
            if THOUSANDS.fullmatch(text) and columns_of(kind)[column].holds == "number":
                cells[column] = small = text[:-4]
                problem = f'"{text}" could be {small} or {small}000. Write it without the mark.'
                self.note_fault(problem, f"{place}.{column}")
        try:
            return kind(**{column: text for column, text in cells.items() if text != ""})
        except ValidationError as error:
            for fault in error.errors():
                self.note_fault(explain(fault), ".".join([place, *map(str, fault["loc"][:1])]))
            return None

    def _unknown_row(self, kind: type[Row], place: str, column: str, name: str) -> str:
        table = kind.refers_to[column]
        problem = unknown(column, name, [*self.cells[table], *kind.other_words])
        return self._with_source(problem, [f"{place}.{column}", table])

    def _drop_rows_with_broken_references(self) -> None:
        """Drop each row that refers to a faulty one, so that the game's own checks never meet it."""
        for kind in self.printed_tables.row_types:
            for column, table in kind.refers_to.items():
                names = {"", *kind.other_words, *self._valid[table]}
                self._rows[kind] = [row for row in self._rows[kind] if getattr(row, column) in names]
