"""Fits the rows that variants add beside a designer's own, which keep their ids and their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sim.core.components.cells import fold
from sim.core.components.printed import SET, PrintedTables, Sheet


def without_clashes(printed_tables: PrintedTables, sheets: Sequence[Sheet]) -> list[Sheet]:
    """Return the sheets, changed so that no row of a variant has the id or the name of one of the designer's.

    Both rows play, and the variant's takes the variant's name after its own. But sheets that hold cards of the
    variant's set are the designer's version of it, as a saved run's tables are, so there the variant's row is dropped.
    """
    own_rows = [(sheet.table, row) for sheet in sheets if not sheet.variant for row in sheet.rows]
    taken = {(table, name) for table, row in own_rows for name in _spellings(row)}
    own_sets = {fold(row[SET]) for _, row in own_rows if row.get(SET)}
    variant_rows = [(sheet, row) for sheet in sheets if sheet.variant for row in sheet.rows]
    copied = {sheet.variant for sheet, row in variant_rows if fold(row.get(SET, "")) in own_sets}
    clashes = {
        (sheet.variant, sheet.table, row["id"])
        for sheet, row in variant_rows
        if any((sheet.table, name) in taken for name in _spellings(row))
    }

    def renamed(sheet: Sheet, row: Mapping[str, str]) -> dict[str, str]:
        cells = dict(row)
        for column, table in {"id": sheet.table, **printed_tables.kinds[sheet.table].refers_to}.items():
            if (sheet.variant, table, row.get(column)) in clashes:
                cells[column] = f"{row[column]}-{sheet.variant}"
        return cells if cells["id"] == row["id"] else cells | {"name": f"{row['name']} ({sheet.variant})"}

    def fitted(sheet: Sheet) -> Sheet:
        if sheet.variant in copied:
            rows = [row for row in sheet.rows if (sheet.variant, sheet.table, row["id"]) not in clashes]
            return replace(sheet, rows=rows)
        return replace(sheet, rows=[renamed(sheet, row) for row in sheet.rows])

    return [fitted(sheet) if sheet.variant else sheet for sheet in sheets]


def _spellings(row: Mapping[str, str]) -> set[str]:
    return {fold(row[column]) for column in ("id", "name") if row.get(column)}
