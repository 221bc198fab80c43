"""Scans a workbook for what calamine does not report.

Calamine reads an error value, and a formula with no result, as an empty cell. It reports no merged cells of an .ods
file. It also sets memory aside for the whole rectangle around a worksheet's values, so their extent must be checked
beforehand.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from sim.core.errors import InputError
from sim.run.sheets import limits
from sim.run.sheets.grids import ZIP, UnreadableCell, column_letter, failed_formula

Cell = tuple[int, int]
"""A cell's place is its row and its column, both counted from 0."""
Range = tuple[Cell, Cell]
SKIPPED_PARTS = re.compile(r"drawings/|charts/|pivot|comments|externalLinks/|calcChain|customXml/", re.IGNORECASE)
TOO_LARGE_ADVICE = "Copy the filled rows alone into a new workbook, or save the sheet as CSV."
NO_RESULT = UnreadableCell(
    "=",
    "its formula has no saved result. Open the file in a spreadsheet, have it recalculate (in LibreOffice, with "
    "Ctrl+Shift+F9), and save it again. Or type the value.",
)


@dataclass
class WorksheetScan:
    """Records one worksheet's unreadable cells, merged cells and extent."""

    unreadable: dict[Cell, UnreadableCell] = field(default_factory=dict)
    merged: list[Range] = field(default_factory=list)
    height: int = 0
    width: int = 0

    def include(self, row: int, column: int) -> None:
        """Widen the extent to a cell that holds a value."""
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)

    @property
    def is_too_large(self) -> bool:
        """Whether the rectangle around the values has more cells than the limit."""
        return self.height * self.width > limits.MAX_AREA

    def check_size(self, source: str, title: str) -> None:
        """Raise an InputError if the worksheet is too large to read."""
        if self.is_too_large:
            extent = f"row {self.height:,} and column {column_letter(self.width - 1)}"
            problem = f'the values in "{title}" reach {extent}, which spans over {limits.MAX_AREA:,} cells.'
            raise InputError(f"{source}: {problem} {TOO_LARGE_ADVICE}")


def worksheet_scanner(data: bytes, source: str) -> Callable[[str], WorksheetScan]:
    """Check a workbook's size, and return a function that scans a worksheet by its title."""
    if not data.startswith(ZIP):
        return _xls(data).__getitem__
    parts = _unpack(data, source)
    if "content.xml" not in parts:
        return cache(lambda title: _xlsx(parts, title))
    scans = _ods(fromstring(parts["content.xml"]))
    for title, scan in scans.items():  # calamine reads all the worksheets of an .ods file as it opens it
        scan.check_size(source, title)
    return scans.__getitem__


def _unpack(data: bytes, source: str) -> dict[str, bytes]:
    """Return the archive's XML files, by their names in lower case. The sizes that it declares are not trusted."""
    parts, room, elements = {}, limits.MAX_XML_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if not name.endswith((".xml", ".rels")) or SKIPPED_PARTS.search(name):
                continue
            with archive.open(name) as file:
                parts[name.lower()] = part = file.read(room + 1)
            room -= len(part)
            elements += part.count(b"<") - part.count(b"</")
            if room < 0 or elements > limits.MAX_XML_ELEMENTS or len(parts) > limits.MAX_XML_PARTS:
                size = f"{limits.MAX_XML_BYTES // limits.MEGABYTE} MB or {limits.MAX_XML_ELEMENTS:,} entries"
                problem = f"its cells unpack to over {size}. Empty rows count too, if they are formatted."
                raise InputError(f"{source}: {problem} {TOO_LARGE_ADVICE}")
            if b"<!ENTITY" in part:
                raise zipfile.BadZipFile
    return parts


def _attributes(element: Element) -> dict[str, str]:
    """Return an element's attributes, by their names without a namespace."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _xlsx(parts: Mapping[str, bytes], title: str) -> WorksheetScan:
    book, links = fromstring(parts["xl/workbook.xml"]), fromstring(parts["xl/_rels/workbook.xml.rels"])
    link = next(_attributes(sheet)["id"] for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == title)
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link).lower()
    # A program that cannot calculate saves 0 for each formula, and asks the spreadsheet to calculate on opening.
    is_uncalculated = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    scan, row = WorksheetScan(), -1
    for cells in fromstring(parts[target[1:] if target.startswith("/") else f"xl/{target}"]).iterfind(".//{*}row"):
        row, column = int(cells.get("r", row + 2)) - 1, -1
        for cell in cells:
            row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if not len(cell):
                continue
            scan.include(row, column)
            result = cell.findtext("{*}v") or cell.findtext(".//{*}t") or ""
            if cell.get("t") == "e":
                scan.unreadable[row, column] = failed_formula(result or "an error")
            elif cell.find("{*}f") is not None:
                is_missing = not result and cell.get("t") != "str"  # which is a result of ""
                if is_missing or (is_uncalculated and result in ("", "0")):
                    scan.unreadable[row, column] = NO_RESULT
    return scan


def _place(reference: str) -> Cell:
    """Return the place of a reference such as "B12"."""
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters.upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]) - 1, column - 1


def _ods(content: Element) -> dict[str, WorksheetScan]:
    scans = {}
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        scans[_attributes(table)["name"]] = scan = WorksheetScan()
        row = 0
        for cells in table.iterfind(".//{*}table-row"):
            column, rows = 0, int(_attributes(cells).get("number-rows-repeated", 1))
            for cell in cells:
                given = _attributes(cell)
                columns = int(given.get("number-columns-repeated", 1))
                if len(cell) or "value-type" in given or "formula" in given:
                    scan.include(row + rows - 1, column + columns - 1)
                if (spanned := int(given.get("number-rows-spanned", 1))) > 1:
                    scan.merged.append(((row, column), (row + spanned - 1, column)))
                if (problem := _ods_problem(cell)) and not scan.is_too_large:
                    places = ((row + down, column + right) for down in range(rows) for right in range(columns))
                    scan.unreadable.update(dict.fromkeys(places, problem))
                column += columns
            row += rows
    return scans


def _ods_problem(cell: Element) -> UnreadableCell | None:
    """Return a cell's problem, if any. LibreOffice marks an error in a value type of its own, beside the standard's."""
    types = [value for name, value in cell.items() if name.endswith("}value-type")]
    if "error" in types:
        return failed_formula("".join(cell.itertext()).strip() or "an error")
    return NO_RESULT if "formula" in _attributes(cell) and not types and cell.find("{*}p") is None else None


def _xls(data: bytes) -> dict[str, WorksheetScan]:
    import xlrd

    scans = {}
    for sheet in xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True).sheets():
        scans[sheet.name] = scan = WorksheetScan(height=sheet.nrows, width=sheet.ncols)
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    shown = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "an error")
                    scan.unreadable[row, column] = failed_formula(shown)
    return scans
