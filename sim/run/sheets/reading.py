"""From a config's files to sheets. Faults travel with their sheet, to be shown with all the others."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sim.core.components import RULES, Box, Sheet
from sim.core.components_cells import FALSE, TICKS, columns_of, fold, plain, singulars
from sim.core.errors import InputError, unknown
from sim.run.config import Config
from sim.run.sheets.files import ADD, from_here
from sim.run.sheets.grids import DELIMITERS, ZIP, Line, Text, Unreadable, read_bytes
from sim.run.sheets.header import Headings
from sim.run.sheets.limits import MAX_CELL

ESCAPED_FORMULA = re.compile(r"^'(?='*[=+\-@])")
"""As a run's own CSV files write text that a spreadsheet would take for a formula."""
FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!)")


def read_sheets(config: Config, box: Box) -> list[Sheet]:
    sheets = []
    for key, paths in config.sheet_files.items():
        section, _, table = key.partition(".")
        if table not in box.kinds:
            config.refuse(key, unknown("table", table, box.kinds))
        if section == ADD and table == RULES:
            config.refuse(key, "rules cannot be added. Change them under [set], or name the sheet under [components].")
        sheets += [read_sheet(path, box, table, section == ADD) for path in paths]
    return sheets


def read_sheet(path: Path, box: Box, table: str, adds: bool) -> Sheet:
    source, headings = from_here(path), Headings(box, table, adds)
    try:
        data = read_bytes(path, source)
        if data.startswith(ZIP):
            source, lines = _worksheet(data, source, headings)
        else:
            text = Text(data, source)
            lines = text.lines(max(DELIMITERS, key=lambda mark: headings.fit(headings.best(text.top(mark)))))
        return _sheet(lines, source, headings)
    except InputError as error:
        return Sheet(table, [], source, adds, faults=[str(error)])


def _worksheet(data: bytes, source: str, headings: Headings) -> tuple[str, list[Line]]:
    """The one that is named after the table, or else the only one whose header fits."""
    from sim.run.sheets.workbook import Workbook  # openpyxl is slow to import

    book, table = Workbook(data, source), headings.kind.table
    if len(book.titles) == 1:
        return source, book.lines(book.titles[0])
    names = [f"new {table}", f"add {table}", table] if headings.adds else [table]
    titles = [title for name in names for title in book.titles if set(singulars(title)) & set(singulars(name))][:1]
    if not titles:
        headers = {title: headings.best(book.top(title)) for title in book.titles}
        headers = {title: header for title, header in headers.items() if not headings.fits_another_table(header)}
        titles = [title for title, (_, cells) in headers.items() if not headings.lacking(cells)]
        titles = titles or [title for title, header in headers.items() if headings.fit(header)[0]]
    if len(titles) != 1:
        found = f"the worksheets {', '.join(titles)} could each be" if titles else "no worksheet has the columns of"
        raise InputError(f'{source}: {found} the table of {table}. Name the right one "{names[0]}".')
    return f'{source}, worksheet "{titles[0]}"', book.lines(titles[0])


def _sheet(lines: Sequence[Line], source: str, headings: Headings) -> Sheet:
    header, table = headings.best(lines), headings.kind.table
    if not headings.fit(header)[1]:
        problem = f"{'no row near the top names the columns' if lines else 'the sheet is empty'}."
        raise InputError(f"{source}: {problem} Start with a header, such as: {', '.join(headings.columns)}")
    folded = [fold(cell) for cell in header[1] if cell]
    opens_with_notes = bool(header[1][0].strip()) and not headings.column_of(header[1][0])
    body = [line for line in lines if line[0] > header[0] and not _is_aside(line[1], folded, opens_with_notes)]
    places, faults = headings.read(header, body, source)
    if headings.lacking(list(places)):
        return Sheet(table, [], source, headings.adds, faults=faults)
    if headings.kind.table != RULES:
        faults += _rows_above(lines, header, places, source)
    rows = {}
    for number, cells in body:
        row = {column: cells[at] if at < len(cells) else "" for column, at in places.items()}
        problems = {column: problem for column, text in row.items() if (problem := _problem_with(text))}
        faults += [f'{source}, row {number}, column "{column}": {problem}' for column, problem in problems.items()]
        row = {column: ESCAPED_FORMULA.sub("", plain(text)) for column, text in row.items()}
        if any(row.values()):
            rows[number] = row | {column: _stand_in(column, number, headings) for column in problems}
    _read_ticks(list(rows.values()), headings)
    return Sheet(table, list(rows.values()), source, headings.adds, list(rows), any_order=True, faults=faults)


def _is_aside(cells: Sequence[str], header: Sequence[str], opens_with_notes: bool) -> bool:
    """The header over again, or a comment. A note that starts with # does not make a comment of its card."""
    filled = [cell for cell in cells if cell]
    if cells[0].lstrip().startswith("#") and not FAILED_FORMULA.match(cells[0]):
        return len(filled) == 1 or (cells[0].lstrip().startswith("# ") and not opens_with_notes)
    return len(filled) == len(header) and all(fold(cell) == word for cell, word in zip(filled, header, strict=True))


def _rows_above(lines: Sequence[Line], header: Line, places: Mapping[str, int], source: str) -> list[str]:
    """Sorting a sheet can carry its header down among the cards. Those above it must not pass for a title."""
    below = [cells for number, cells in lines if number > header[0]]
    seen = [(at, {cells[at] for cells in below if at < len(cells)} - {""}) for at in places.values()]
    for number, cells in lines:
        if number < header[0] and sum(at < len(cells) and cells[at] in values for at, values in seen) > 2:
            return [f"{source}, row {number}: this row is above the header, in row {header[0]}. Move the header up."]
    return []


def _problem_with(text: str) -> str:
    if isinstance(text, Unreadable):
        return text
    if FAILED_FORMULA.fullmatch(text):
        return f"its formula gives {text}. Mend the formula, or type the value."
    return f"a cell holds at most {MAX_CELL} characters. Shorten it." if len(text) > MAX_CELL else ""


def _stand_in(column: str, number: int, headings: Headings) -> str:
    """For a cell whose fault is noted already, so that the rest of its row can be checked."""
    kind = headings.kind
    if column in ("name", *kind.key_columns):
        return f"row {number}"
    return (
        next(iter(headings.box.cells[kind.table].values()))[column] if kind.model_fields[column].is_required() else ""
    )


def _read_ticks(rows: Sequence[dict[str, str]], headings: Headings) -> None:
    """Where a column is filled in by ticking it, a blank means no, whatever the column's default."""
    for name, column in columns_of(headings.kind).items():
        words = {row.get(name, "").casefold() for row in rows} if column.holds == "truth" else set()
        if words.intersection(TICKS) and words.isdisjoint(FALSE):
            for row in rows:
                row[name] = row[name] or "false"
