"""Applies a designer's sheets to the printed tables, and records how the result differs from them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sim.core.components.cells import Column, Spellings, clean_spaces, columns_of, fold, match_choice, slug
from sim.core.components.printed import COPIES, RULES, SEATS, Cells, PrintedTables, Row, Sheet
from sim.core.components.variant_rows import without_clashes
from sim.core.errors import Faults, unknown


@dataclass(frozen=True)
class RowSource:
    """Names the sheet and the row number where a row was written."""

    sheet: Sheet
    number: int

    def __str__(self) -> str:
        return f"{self.sheet.source}, row {self.number}"

    def at(self, column: str) -> str:
        """Return this place as a message names it, with the column if one is given."""
        return f'{self}, column "{column}"' if column else str(self)


@dataclass
class Differences:
    """Lists how one table differs from the printed one."""

    cells: dict[tuple[str, str], str] = field(default_factory=dict)
    """By row and column, the printed text of each cell that holds something else."""
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    reordered: bool = False

    def __bool__(self) -> bool:
        return bool(self.cells or self.added or self.removed or self.reordered)


class SheetTables:
    """Holds the printed tables with a designer's sheets applied. It is never changed once it is made."""

    def __init__(self, printed_tables: PrintedTables, sheets: Sequence[Sheet], faults: Faults) -> None:
        self.printed_tables, self.sheets = printed_tables, without_clashes(printed_tables, sheets)
        self.cells: Cells = dict(printed_tables.cells)
        self.places: dict[tuple[str, str], RowSource] = {}
        """Where each row from a sheet was written, by table and row."""
        self.unread = {sheet.table for sheet in sheets if sheet.faults and not sheet.rows}
        """A sheet of these tables could not be read, so a name that they lack is not reported as a fault."""
        self._spellings: dict[str, Spellings] = {}
        for sheet in sheets:
            for fault in sheet.faults:
                faults.note(fault)
        # A table is read after those that it refers to.
        for sheet in sorted(self.sheets, key=lambda sheet: (self._depth(sheet.table), sheet.adds)):
            if sheet.rows or not sheet.faults:
                self._apply_sheet(sheet, faults)
        given = {sheet.table for sheet in sheets}
        self.differences = {table: self._compare(table) for table in printed_tables.kinds if table in given}

    def spellings(self, table: str) -> Spellings:
        """Return the spellings of a table's rows."""
        if table not in self._spellings:
            self._spellings[table] = Spellings.of(self.cells[table])
        return self._spellings[table]

    def column(self, table: str, row: str, column: str) -> Column:
        """Return the column that a cell follows. In the rules table, each rule's value has a column of its own."""
        if table == RULES and column == "value":
            return columns_of(self.printed_tables.rules_type)[row]
        return columns_of(self.printed_tables.kinds[table])[column]

    def tidy(self, table: str, row: str, column: str, text: str) -> str:
        """Return a cell's text in the tables' own spelling."""
        kind = self.printed_tables.kinds[table]
        if target := kind.refers_to.get(column):
            word = fold(text)
            return word if word in kind.other_words else match_choice(clean_spaces(text), self.spellings(target))
        text = self.column(table, row, column).tidy(text)
        return text if row in self.printed_tables.cells[table] else text or kind.when_new.get(column, "")

    def is_from_variant(self, table: str, row: str) -> bool:
        """Return whether a variant added this row."""
        return (table, row) in self.places and bool(self.places[table, row].sheet.variant)

    def is_edited(self, table: str, row: str, column: str = "") -> bool:
        """Return whether a sheet added this row or changed it. With a column, only that cell's change counts."""
        if (table, row) not in self.places or self.is_from_variant(table, row):
            return False
        columns = [column] if column else self.cells[table][row]
        is_new = row not in self.printed_tables.cells[table]
        return is_new or any((row, each) in self.differences[table].cells for each in columns)

    def _depth(self, table: str, within: tuple[str, ...] = ()) -> int:
        targets = set(self.printed_tables.kinds[table].refers_to.values()) - {table, *within}
        return max((1 + self._depth(target, (*within, table)) for target in targets), default=0)

    def _apply_sheet(self, sheet: Sheet, faults: Faults) -> None:
        table = sheet.table
        kind, printed = self.printed_tables.kinds[table], self.printed_tables.cells[table]
        rows = dict(self.cells[table]) if sheet.adds else {}
        numbers = sheet.numbers or range(2, len(sheet.rows) + 2)
        for written, number, ids in zip(sheet.rows, numbers, self._ids(sheet), strict=True):
            place, key = RowSource(sheet, number), "-".join(ids.values())
            if missing := next((column for column, text in ids.items() if not text), None):
                missing = "name" if "name" in kind.model_fields else missing
                faults.note(f"{place.at(missing)}: it has no value. Give it one, or clear the row.")
            elif key in rows:
                named_by = "" if len(ids) > 1 else "id" if written.get("id") else "name"
                faults.note(f"{place.at(named_by)}: {self._duplicate_id_problem(sheet, key)}")
                if "name" in kind.model_fields:  # under an id of its own, so that its other faults are found too
                    key = f"{key}-row-{number}"
                    self.places[table, key], rows[key] = place, self._row(kind, key, written, {"id": key})
            elif table == RULES and key not in printed:
                faults.note(f"{place.at('id')}: {unknown('rule', key, printed)}")
            else:
                self.places[table, key], rows[key] = place, self._row(kind, key, written, ids)
        if table in (RULES, SEATS):  # a row that the sheet leaves out is as printed
            rows = printed | rows
        elif sheet.any_order and not sheet.adds and not kind.ordered:
            rows = {key: rows[key] for key in printed if key in rows} | rows
        self.cells[table] = rows
        self._spellings.pop(table, None)
        for column in (column for column, target in kind.refers_to.items() if target == table):
            rows.update({key: row | {column: self.tidy(table, key, column, row[column])} for key, row in rows.items()})

    def _ids(self, sheet: Sheet) -> list[dict[str, str]]:
        """Return the key columns of each row. A printed card keeps its id, however the sheet spells or omits it."""
        kind, printed = self.printed_tables.kinds[sheet.table], self.printed_tables.cells[sheet.table]
        known = {column: Spellings(row[column] for row in printed.values()) for column in kind.key_columns}
        by_name = {fold(row["name"]): key for key, row in printed.items() if "name" in row}

        def read(row: Mapping[str, str], column: str) -> str:
            text, name = columns_of(kind)[column].tidy(row.get(column, "")), clean_spaces(row.get("name", ""))
            if column in kind.refers_to:
                return self.tidy(sheet.table, "", column, text)
            if not text and kind.is_custom and "name" not in kind.model_fields:  # as in hearts-7
                name = " ".join(columns_of(kind)[each].tidy(row[each]) for each in row if each != COPIES).strip()
            if not text and name:
                return by_name.get(fold(name)) or known[column].find(name) or slug(name)
            return known[column].find(text) or (text if re.fullmatch(r"[\w+-]*", text) else slug(text))

        return [{column: read(row, column) for column in kind.key_columns} for row in sheet.rows]

    def _row(self, kind: type[Row], key: str, written: Mapping[str, str], ids: Mapping[str, str]) -> dict[str, str]:
        """Return a row's tidied cells. One that means the same as the printed cell takes the printed spelling.

        If the sheet has no column of copies, the number of copies is as printed.
        """
        printed = self.printed_tables.cells[kind.table].get(key, {})
        row = {}
        for column in printed or kind.model_fields:
            absent = printed.get(column, "") if column == COPIES else ""
            text = ids.get(column) or self.tidy(kind.table, key, column, written.get(column, absent))
            holds = self.column(kind.table, key, column)
            if kind.table == RULES and column == "value" and not text:
                text = {"number": "0", "truth": "false"}.get(holds.holds, "")
            is_as_printed = printed and (column == "meaning" or holds.same(text, printed[column]))
            row[column] = printed[column] if is_as_printed else text
        return row

    def _duplicate_id_problem(self, sheet: Sheet, key: str) -> str:
        first = self.places.get((sheet.table, key))
        if first and first.sheet is sheet:
            return f'row {first.number} has the id "{key}" too. Give this row another name or id, or remove one.'
        where = f"in {first}" if first else "in the printed game"
        cure = "Give the new row another name or id. To change the old one, use [set] or [components]."
        return f'"{key}" is {where} already. {cure}'

    def _compare(self, table: str) -> Differences:
        printed, rows = self.printed_tables.cells[table], self.cells[table]
        kept = [key for key in rows if key in printed]
        return Differences(
            {(key, column): text for key in kept for column, text in printed[key].items() if rows[key][column] != text},
            added=[key for key in rows if key not in printed and not self.is_from_variant(table, key)],
            removed=[key for key in printed if key not in rows],
            reordered=kept != [key for key in printed if key in rows],
        )
