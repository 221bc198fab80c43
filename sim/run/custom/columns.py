"""Works out the columns of a designer's own tables, and their types, from the sheets under `[components]`."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from sim.core.components import RULES, Sheet
from sim.core.components.cells import DASHES, FALSE, SCIENTIFIC, TRUE, fold, normalize_number, slug
from sim.core.components.printed import COPIES, NotRead
from sim.core.components.sheets import SheetTables
from sim.core.errors import Faults, InputError
from sim.run.config.loading import Config
from sim.run.config.sheet_files import COMPONENTS, short_path
from sim.run.custom.tables import CustomTables, Table, field_name
from sim.run.sheets.grids import NumberedRow
from sim.run.sheets.header import FOREIGN_QUANTITIES, NOTES, QUANTITIES, HeaderMatcher, name_headings
from sim.run.sheets.reading import read_lines, read_sheet

WHOLE = re.compile(r"-?[0-9]+|[+-]?[0-9]+[.,]000")
DECIMAL = re.compile(r"[+-]?[0-9]*[.,][0-9]+|[+-]?[0-9.]+[eE][+-][0-9]+")
TRUTHS = {*TRUE, *FALSE} - {"y", "n", "0", "1"}
MOST_SLIPS = 2
"""A column that is mostly numbers may have this many other words, which are then faults. With more, it is text."""


class AnyHeader(HeaderMatcher):
    """Finds the header of a sheet whose columns are not known. It has a name or an id, or else the most words."""

    def fit(self, line: NumberedRow) -> tuple[bool, int]:
        words = {cell for cell in line[1] if any(map(str.isalpha, cell))}
        return any(map(self.column_of, words)) and len(words) > 1, len(words)

    def fits_another_table(self, line: NumberedRow) -> bool:
        return False


def read_tables(config: Config, text_columns: Collection[str]) -> tuple[Table, ...]:
    """Return a table for each sheet under `[components]`. Faulty values are found when the plan reads it."""
    tables = []
    for key, (path, *_) in config.sheet_files.items():
        section, _, name = key.partition(".")
        if not re.fullmatch(r"[^\W\d_]\w{0,39}", name):
            config.refuse(key, "a table's name is a word of up to 40 letters, digits and underscores. Rename it.")
        if section == COMPONENTS:
            tables.append(_rules(path) if name == RULES else _table(path, name, set(map(fold, text_columns))))
    return tuple(tables)


def _table(path: Path, name: str, text_columns: Collection[str]) -> Table:
    matcher = AnyHeader(CustomTables([Table(name, (("id", "text"), ("name", "text")))]), name, adds=False)
    _, headings = matcher.find_header(read_lines(path, matcher, NotRead())[1])
    names = [_name_of(heading) for heading in headings if heading.strip() and not NOTES.match(heading)]
    if not any(map(str.isalpha, "".join(names))):
        raise InputError(f"{short_path(path)}: no row names the columns. Start with a header, such as: name, points")
    if not any(fold(each) == "name" for each in names):
        found = next((each for word in name_headings(name) for each in names if fold(each) == word), None)
        names = ["name" if each == found else each for each in names]
    own = [each for each in {fold(each): each for each in names}.values() if each and each != "id"]
    own = [each for each in own if fold(each) not in (*QUANTITIES, *FOREIGN_QUANTITIES)]
    rows = _read(path, Table(name, (("id", "text"), *((each, "text") for each in own), (COPIES, COPIES)))).rows
    types = {
        each: "text" if fold(each) in ("name", *text_columns) else _type_of([row.get(each, "") for row in rows])
        for each in own
    }
    empty = Table(name, (("id", "text"), *types.items(), (COPIES, COPIES)))
    faults = Faults()
    cells = SheetTables(CustomTables([empty]), [_read(path, empty)], faults).cells[name]
    faults.refuse_any()
    return Table(name, empty.columns, tuple(tuple(row.items()) for row in cells.values()))


def _rules(path: Path) -> Table:
    rows = [row | {"id": _name_of(row["id"])} for row in map(dict, _read(path, Table(RULES, ())).rows) if row["id"]]
    columns = tuple((row["id"], _type_of([row["value"]])) for row in rows)
    return Table(RULES, columns, tuple(tuple(row.items()) for row in rows))


def _read(path: Path, table: Table) -> Sheet:
    sheet = read_sheet(path, CustomTables([table]), table.name, adds=False)
    if not sheet.rows and sheet.faults:
        raise InputError(sheet.faults[0])
    return sheet


def _name_of(heading: str) -> str:
    return field_name(slug(heading).replace("-", "_").strip("_"))


def _type_of(cells: Sequence[str]) -> str:
    filled = [normalize_number(cell.strip()) for cell in cells if cell.strip() not in ("", *DASHES)]
    if filled and {cell.casefold() for cell in filled} <= TRUTHS:
        return "true or false"
    others = [cell for cell in filled if not WHOLE.fullmatch(cell) and not SCIENTIFIC.fullmatch(cell)]
    words = [cell for cell in others if not DECIMAL.fullmatch(cell)]
    if words and (2 * len(words) >= len(filled) or len(set(words)) > MOST_SLIPS):
        return "text"
    return "decimal" if len(others) > len(words) else "whole number"
