"""The worksheets of an xlsx file, read within bounds of time and memory."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries

from sim.core.errors import InputError
from sim.run.sheets import limits
from sim.run.sheets.grids import SAVE_AS, Line, Unreadable, filled

NEEDLESS = re.compile(r"drawings/|charts/|pivot|comments|externalLinks/|calcChain|customXml/", re.IGNORECASE)
MERGED = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
START_AFRESH = "Copy the filled rows alone into a new workbook, or save the sheet as CSV."


class Workbook:
    def __init__(self, data: bytes, source: str) -> None:
        self.source = source
        with self._reading():
            self.parts = self._unpack(data)
            self.values = self._open(data_only=True)
            self.titles: list[str] = [sheet.title for sheet in self.values.worksheets]
        if len(self.titles) > limits.MAX_WORKSHEETS:
            raise InputError(f"{source}: a workbook has at most {limits.MAX_WORKSHEETS} worksheets. {START_AFRESH}")

    def top(self, title: str) -> list[Line]:
        """Enough to find the header in."""
        with self._reading():
            rows = _rows(self.values[title], 10 * limits.MAX_TITLE_ROWS)
            return filled(((number, list(map(_text, cells))) for number, cells in rows), self.source)

    def lines(self, title: str) -> list[Line]:
        with self._reading():
            sheet = self.values[title]
            xml = self.parts[sheet._worksheet_path]
            rows = dict(filled(((number, list(map(_text, cells))) for number, cells in _rows(sheet)), self.source))
            if FORMULA.search(xml):
                self._mark_formulas_without_values(title, rows)
            _fill_merged_cells(xml, rows)
            return sorted(rows.items())

    def _mark_formulas_without_values(self, title: str, rows: dict[int, list[str]]) -> None:
        """A program other than a spreadsheet may save a formula and no result, which must not pass for a blank."""
        problem = Unreadable("its formula has no saved result. Open the file in a spreadsheet, and save it again.")
        doubtful = {
            number: [at for at, value in enumerate(cells[: limits.MAX_COLUMNS]) if value and str(value)[0] == "="]
            for number, cells in islice(_rows(self._open(data_only=False)[title]), limits.MAX_ROWS)
        }
        for number, cells in _rows(self.values[title], max(doubtful, default=1), values_only=False):
            for at in doubtful.get(number, ()):
                if cells[at].value is None and cells[at].data_type != "str":  # which is a result of ""
                    rows.setdefault(number, [""] * limits.MAX_COLUMNS)[at] = problem

    def _unpack(self, data: bytes) -> dict[str, bytes]:
        """The sizes that an archive declares are not trusted."""
        parts, room, elements = {}, limits.MAX_XML_BYTES, 0
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
            for name in (name for name in names if not NEEDLESS.search(name)):
                with archive.open(name) as part:
                    parts[name] = part.read(room + 1)
                room -= len(parts[name])
                elements += parts[name].count(b"<") - parts[name].count(b"</")
                if room < 0 or elements > limits.MAX_XML_ELEMENTS or len(parts) > limits.MAX_XML_PARTS:
                    size = f"{limits.MAX_XML_BYTES // limits.MEGABYTE} MB or {limits.MAX_XML_ELEMENTS:,} entries"
                    problem = f"its cells unpack to over {size}. Empty rows count too, if they are formatted."
                    raise InputError(f"{self.source}: {problem} {START_AFRESH}")
                if b"<!DOCTYPE" in parts[name]:
                    raise zipfile.BadZipFile
        return parts

    def _open(self, data_only: bool) -> Any:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in self.parts.items():
                archive.writestr(name, content)
        return openpyxl.load_workbook(packed, read_only=True, data_only=data_only, keep_links=False)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except InputError:
            raise
        except Exception:  # a damaged file fails in any of three libraries, each in many ways
            raise InputError(f"{self.source}: this is not an .xlsx workbook, or it is damaged. {SAVE_AS}") from None


def _rows(sheet: Any, last: int = limits.LAST_ROW, values_only: bool = True) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Those that hold anything. The extent that a file states for itself is often wrong, so it is not used."""
    rows = sheet.iter_rows(max_row=last, max_col=limits.MAX_COLUMNS + 1, values_only=values_only)
    nothing, gap = None if values_only else EMPTY_CELL, None  # one tuple stands for all the rows that a file omits
    for number, cells in enumerate(rows, start=1):
        if cells is not gap and any(cell is not nothing for cell in cells):
            yield number, cells
        else:
            gap = cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        problem = f"the spreadsheet has made a date or a time of this cell ({str(value).removesuffix(' 00:00:00')})."
        return Unreadable(f"{problem} Format the column as a number or as text, and type it again.")
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _fill_merged_cells(xml: bytes, rows: dict[int, list[str]]) -> None:
    """A cell that is merged down a column holds for each of its rows."""
    for merged in MERGED.findall(xml):
        column, first, _, last = range_boundaries(merged.decode())
        for number in range(first + 1, last + 1):
            if column > limits.MAX_COLUMNS or first not in rows or number not in rows or rows[number][column - 1]:
                break
            if not (text := rows[first][column - 1]):
                break
            rows[number][column - 1] = text
