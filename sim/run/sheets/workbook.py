"""Reads the worksheets of an .xlsx, .ods or .xls file, within bounds of time and memory."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sim.core.errors import InputError
from sim.run.sheets import limits
from sim.run.sheets.grids import SAVE_AS, NumberedRow, UnreadableCell, filled_rows
from sim.run.sheets.workbook_scan import TOO_LARGE_ADVICE, Range, worksheet_scanner


class Workbook:
    """Gives a workbook's rows. Calamine reads the values, and a scan adds what calamine does not report."""

    def __init__(self, data: bytes, source: str) -> None:
        self.source = source
        with self._reading():
            self._scan = worksheet_scanner(data, source)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        if len(sheets) > limits.MAX_WORKSHEETS:
            raise InputError(f"{source}: a workbook has at most {limits.MAX_WORKSHEETS} worksheets. {TOO_LARGE_ADVICE}")
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]

    def top(self, title: str) -> list[NumberedRow]:
        """Return enough of a worksheet's first rows to find its header in."""
        with self._reading():
            if self._scan(title).is_too_large:
                return []
            rows = islice(_rows(self._book.get_sheet_by_name(title)), 10 * limits.MAX_TITLE_ROWS)
            return [(number, cells[: limits.MAX_COLUMNS]) for number, cells in rows]

    def lines(self, title: str) -> list[NumberedRow]:
        """Return a worksheet's filled rows."""
        with self._reading():
            scan = self._scan(title)
            scan.check_size(self.source, title)
            sheet = self._book.get_sheet_by_name(title)
            rows = dict(filled_rows(_rows(sheet), self.source))
            for (row, column), cell in scan.unreadable.items():
                if column < limits.MAX_COLUMNS:
                    _put(rows.setdefault(row + 1, []), column, cell)
            for merged in [*scan.merged, *(sheet.merged_cell_ranges or [])]:
                _fill_down(merged, rows)
            return filled_rows(sorted(rows.items()), self.source)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (InputError, KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # a damaged file fails in many ways, and a panic in calamine is no Exception
            problem = "this is no workbook that Parkbench reads, or it is damaged, or it has a password."
            raise InputError(f"{self.source}: {problem} {SAVE_AS}") from None


def _rows(sheet: CalamineSheet) -> Iterator[NumberedRow]:
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), start=1):
        if values.count("") < len(values):
            yield number, list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        shown = str(value).removesuffix(" 00:00:00")
        problem = f"the spreadsheet has made a date or a time of this cell ({shown})."
        return UnreadableCell(shown, f"{problem} Format the column as a number or as text, and type it again.")
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text


def _fill_down(merged: Range, rows: dict[int, list[str]]) -> None:
    """Copy a cell that is merged down a column into each of its rows."""
    (first, column), (last, _) = merged
    top = rows.get(first + 1, [])
    if column < len(top) and top[column]:
        for number in range(first + 2, min(last, first + limits.MAX_ROWS) + 2):
            if number in rows and not any(rows[number][column : column + 1]):
                _put(rows[number], column, top[column])
