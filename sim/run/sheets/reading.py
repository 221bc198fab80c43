"""Reads a config's files as sheets. Each sheet keeps its faults, so that they can be shown with all the others."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sim.core.components import RULES, PrintedTables, Sheet
from sim.core.components.cells import DASHES, FALSE, TICKS, clean_spaces, columns_of, fold, normalize_number, singulars
from sim.core.components.printed import COPIES, NotRead
from sim.core.errors import InputError, unknown
from sim.run.config.loading import Config
from sim.run.config.sheet_files import ADD, shareable_path, short_path
from sim.run.sheets import grids
from sim.run.sheets.grids import NumberedRow, UnreadableCell
from sim.run.sheets.header import HeaderMatcher, column_label
from sim.run.sheets.limits import MAX_CELL
from sim.run.sheets.row_kinds import RowClassifier, RowKind

ESCAPED_FORMULA = re.compile(r"^'(?='*[=+\-@])")
"""A run's own CSV files put this apostrophe before text that a spreadsheet would take for a formula."""
SURELY_AN_ERROR = re.compile(r"#[^\sa-z]+[!?]|#[^\W\d_a-z]/[^\W\d_a-z]")
"""Other error values, such as #NV, look like a comment or a heading of notes."""
IN_WORDS = "price in words"
"""This is the key of a price in words, among the game's columns, while a row is read."""
FIRST_WORDS_LENGTH = 30


def read_sheets(config: Config, printed_tables: PrintedTables) -> list[Sheet]:
    """Read every sheet that a config names."""
    sheets = []
    for key, paths in config.sheet_files.items():
        section, _, table = key.partition(".")
        if table not in printed_tables.kinds:
            config.refuse(key, unknown("table", table, printed_tables.kinds))
        if section == ADD and table == RULES:
            config.refuse(key, "rules cannot be added. Change them under [set], or name the sheet under [components].")
        sheets += [read_sheet(path, printed_tables, table, section == ADD) for path in paths]
    used = {(sheet.not_read.file, sheet.not_read.worksheet) for sheet in sheets}
    for not_read in (sheet.not_read for sheet in sheets):
        not_read.worksheets = [title for title in not_read.worksheets if (not_read.file, title) not in used]
    return sheets


def read_sheet(path: Path, printed_tables: PrintedTables, table: str, adds: bool) -> Sheet:
    """Read a CSV file or a workbook as a sheet that replaces a table, or that adds to it."""
    matcher, not_read = HeaderMatcher(printed_tables, table, adds), NotRead(shareable_path(path))
    try:
        source, lines = read_lines(path, matcher, not_read)
        return _sheet(lines, source, matcher, not_read)
    except InputError as error:
        return Sheet(table, [], short_path(path), adds, faults=[str(error)])


def read_lines(path: Path, matcher: HeaderMatcher, not_read: NotRead) -> tuple[str, list[NumberedRow]]:
    """Return the name of a sheet for messages, and its filled rows. Its header shows the worksheet or the delimiter."""
    source = short_path(path)
    data = grids.read_bytes(path, source)
    if data.startswith(grids.WORKBOOK_SIGNATURES):
        return _worksheet(data, source, matcher, not_read)
    text = grids.CsvFile(data, source)
    return source, text.lines(max(grids.DELIMITERS, key=lambda mark: matcher.fit(matcher.find_header(text.top(mark)))))


def _worksheet(data: bytes, source: str, matcher: HeaderMatcher, not_read: NotRead) -> tuple[str, list[NumberedRow]]:
    """Return the worksheet that is named after the table, or else the only one whose header fits.

    A hidden one is taken only if no visible one could be the table.
    """
    from sim.run.sheets.workbook import Workbook  # which imports the libraries that only workbooks need

    book, table = Workbook(data, source), matcher.kind.table
    every = [*book.visible, *book.hidden]
    if len(every) == 1:
        return source, book.lines(every[0])
    headers = {title: matcher.find_header(book.top(title)) for title in every}
    headers = {title: header for title, header in headers.items() if not matcher.fits_another_table(header)}
    complete = [title for title, (_, cells) in headers.items() if not matcher.missing_columns(cells)]
    partial = [title for title, header in headers.items() if matcher.fit(header)[0]]
    names = [f"new {table}", f"add {table}", table] if matcher.adds else [table]
    named = [title for name in names for title in every if set(singulars(title)) & set(singulars(name))]
    choices = (
        [title for title in candidates if title in group][:most]
        for group in (book.visible, book.hidden)
        for candidates, most in ((named, 1), (complete, None), (partial, None))
    )
    titles = next(filter(None, choices), [])
    if len(titles) != 1:
        found = f"the worksheets {', '.join(titles)} could each be" if titles else "no worksheet has the columns of"
        raise InputError(f'{source}: {found} the table of {table}. Name the right one "{names[0]}".')
    not_read.worksheet, not_read.worksheets = titles[0], complete
    return f'{source}, worksheet "{titles[0]}"', book.lines(titles[0])


def _sheet(lines: Sequence[NumberedRow], source: str, matcher: HeaderMatcher, not_read: NotRead) -> Sheet:
    header, table = matcher.find_header(lines), matcher.kind.table
    if not matcher.fit(header)[1]:
        problem = f"{'no row near the top names the columns' if lines else 'the sheet is empty'}."
        raise InputError(f"{source}: {problem} Start with a header, such as: {', '.join(matcher.columns)}")
    folded = [fold(cell) for cell in header[1] if cell]
    opens_with_notes = bool(header[1][0].strip()) and not matcher.column_of(header[1][0])
    body = [line for line in lines if line[0] > header[0] and not _is_comment(line[1], folded, opens_with_notes)]
    layout = matcher.read(header, body, source)
    faults = layout.faults + _failed_headings(header, source)
    if matcher.missing_columns(list(layout.places)):
        return Sheet(table, [], source, matcher.adds, faults=faults)
    if matcher.kind.table != RULES:
        faults += _rows_above(lines, header, layout.places, source)
    rows, classifier = {}, RowClassifier(matcher)
    places = layout.places | ({} if layout.price is None else {IN_WORDS: layout.price})
    for number, cells in body:
        row = {column: cells[at] if at < len(cells) else "" for column, at in places.items()}
        row_kind = classifier.classify(row, cells)
        if row_kind is RowKind.NOT_A_CARD:
            continue
        if row_kind is not RowKind.CARD:
            faults.append(f"{source}, row {number}: {row_kind.value} {row_kind.advice}")
        rows[number], problems = _card(row, number, matcher)
        for column, problem in problems.items():
            named = column_label(places[column], header[1][places[column]]) if column == IN_WORDS else f'"{column}"'
            faults.append(f"{source}, row {number}, column {named}: {problem}")
    _read_ticks(list(rows.values()), matcher)
    not_read.columns = layout.not_read
    read = {header[0], *rows}
    not_read.rows = {number: first_words(cells) for number, cells in lines if number not in read}
    cards, numbers = list(rows.values()), list(rows)
    return Sheet(table, cards, source, matcher.adds, numbers, any_order=True, faults=faults, not_read=not_read)


def _card(written: Mapping[str, str], number: int, matcher: HeaderMatcher) -> tuple[dict[str, str], dict[str, str]]:
    """Return a row's cells, with a price in words spread over its columns, and the problems by column."""
    problems = {column: problem for column, text in written.items() if (problem := _problem_with(column, text))}
    row = {
        column: ESCAPED_FORMULA.sub("", clean_spaces(text)) for column, text in written.items() if column != IN_WORDS
    }
    row |= {column: _placeholder(column, number, matcher) for column in problems if column != IN_WORDS}
    prices = matcher.prices
    if len(prices.columns) == 1:  # as in a gear card's cost of "2 sun"
        row |= prices.cells(row.get(prices.columns[0], "")) or {}
    has_price = IN_WORDS in written and IN_WORDS not in problems
    if has_price and (problem := _spread_price(written[IN_WORDS].strip(), row, matcher)):
        problems[IN_WORDS] = problem
    return row, problems


def _spread_price(text: str, row: dict[str, str], matcher: HeaderMatcher) -> str:
    """Put a price in words into the row's own columns. Return the problem, if there is one."""
    prices, columns = matcher.prices, columns_of(matcher.kind)
    own = {name: columns[name].tidy(row[name]) for name in prices.columns if row.get(name)}
    if not text and (own or prices.has_one_kind or normalize_number(row.get(COPIES, "")) == "0"):
        return ""
    cells = prices.cells(text)
    if cells is None:
        return "" if own and normalize_number(text).isdigit() else prices.problem(clean_spaces(text))
    for name, value in own.items():
        if not columns[name].same(value, cells[name]):
            return f'"{clean_spaces(text)}" does not agree with the column "{name}". Correct one, or clear one.'
    row |= cells
    return ""


def first_words(cells: Sequence[str]) -> str:
    """Return a row's first words, by which its author will know it."""
    text = next((clean_spaces(cell) for cell in cells if cell.strip()), "")
    return text if len(text) <= FIRST_WORDS_LENGTH else f"{text[:FIRST_WORDS_LENGTH]}\u2026"


def _is_comment(cells: Sequence[str], header: Sequence[str], opens_with_notes: bool) -> bool:
    """Return whether a row is a comment or a repeated header. A card whose note starts with # is neither."""
    filled, first = [cell for cell in cells if cell], cells[0].strip()
    if first.startswith("#") and not isinstance(cells[0], UnreadableCell) and not SURELY_AN_ERROR.fullmatch(first):
        return len(filled) == 1 or (first.startswith("# ") and not opens_with_notes)
    return len(filled) == len(header) and all(fold(cell) == word for cell, word in zip(filled, header, strict=True))


def _failed_headings(header: NumberedRow, source: str) -> list[str]:
    """Return a fault for each heading whose formula failed, since it could be that of any column."""
    return [
        f"{source}, row {header[0]}, column {grids.column_letter(at)}: {_problem_with('', cell)}"
        for at, cell in enumerate(header[1])
        if (isinstance(cell, UnreadableCell) and cell.startswith("=")) or SURELY_AN_ERROR.fullmatch(cell)
    ]


def _rows_above(lines: Sequence[NumberedRow], header: NumberedRow, places: Mapping[str, int], source: str) -> list[str]:
    """Return a fault if a card is above the header, where sorting a sheet can put it. It must not pass for a title."""
    below = [cells for number, cells in lines if number > header[0]]
    seen = [(at, {cells[at] for cells in below if at < len(cells)} - {""}) for at in places.values()]
    for number, cells in lines:
        if number < header[0] and sum(at < len(cells) and cells[at] in values for at, values in seen) > 2:
            return [f"{source}, row {number}: this row is above the header, in row {header[0]}. Move the header up."]
    return []


def _problem_with(column: str, text: str) -> str:
    if isinstance(text, UnreadableCell):
        return text.problem
    if grids.is_error_value(text) or SURELY_AN_ERROR.fullmatch(text):
        return grids.failed_formula(text.strip()).problem
    if column == COPIES and text.strip() in DASHES:
        return "a dash could mean no copies, or the usual number. Write a number: 0 leaves the card out."
    return f"a cell holds at most {MAX_CELL} characters. Shorten it." if len(text) > MAX_CELL else ""


def _placeholder(column: str, number: int, matcher: HeaderMatcher) -> str:
    """Return valid text for a cell whose fault is noted already, so that the rest of its row can be checked."""
    kind = matcher.kind
    if column in ("name", *kind.key_columns):
        return f"row {number}"
    printed = (row[column] for row in matcher.printed_tables.cells[kind.table].values())
    return next(printed, "") if kind.model_fields[column].is_required() else ""


def _read_ticks(rows: Sequence[dict[str, str]], matcher: HeaderMatcher) -> None:
    """Set the blanks of a column that is filled in with ticks to false, whatever the column's default is."""
    for name, column in columns_of(matcher.kind).items():
        words = {row.get(name, "").casefold() for row in rows} if column.holds == "truth" else set()
        if words.intersection(TICKS) and words.isdisjoint(FALSE):
            for row in rows:
                row[name] = row[name] or "false"
