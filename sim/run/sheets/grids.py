"""Reads a sheet's file, and gives the filled rows of a CSV file as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self

from sim.core.components.toml_file import decode_text
from sim.core.errors import InputError
from sim.run.sheets import limits

NumberedRow = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""
DELIMITERS = ",;\t|"
ZIP, OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
WORKBOOK_SIGNATURES = (ZIP, OLD_EXCEL)
OTHER_FORMATS = (".xlsb", ".fods", ".numbers", ".gsheet")
SAVE_AS = "Save or export it as .xlsx or CSV, and name that file."
ERROR_VALUE = re.compile(
    r"#[\u00a1\u00bf]?[^\W\d_][\w/.' ]{0,24}[!?]?|#{3,}|(Err|Fehler|Erreur|Errore|Fout) ?: ?[57][0-9]{2}"
)


class UnreadableCell(str):
    """A cell whose text cannot be trusted. Its `problem` says why."""

    problem: str

    def __new__(cls, shown: str, problem: str) -> Self:
        cell = super().__new__(cls, shown)
        cell.problem = problem
        return cell


def failed_formula(shown: str) -> UnreadableCell:
    """Return the cell of a formula that gave an error value."""
    return UnreadableCell(shown, f"its formula gives {shown}. Mend the formula, or type the value.")


def is_error_value(text: str) -> bool:
    """Return whether a spreadsheet shows this for a failed formula. In every language that is # and capitals."""
    text = text.strip()
    return bool(ERROR_VALUE.fullmatch(text)) and (text == text.upper() or not text.startswith("#"))


def column_letter(place: int) -> str:
    """Return a spreadsheet's letters for a column, which is counted from 0."""
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def read_bytes(path: Path, source: str) -> bytes:
    """Return a sheet's contents, once its format and its size are checked."""
    if path.suffix.lower() in OTHER_FORMATS:
        raise InputError(f"{source}: Parkbench does not read {path.suffix.lower()} files. {SAVE_AS}")
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_WORKBOOK_BYTES + 1)
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(f"{source}: cannot read this file ({reason}). Close it, and check that it opens.") from None
    most = limits.MAX_WORKBOOK_BYTES if data.startswith(WORKBOOK_SIGNATURES) else limits.MAX_CSV_BYTES
    if len(data) > most:
        problem = f"a file of this kind may be {most // limits.MEGABYTE} MB at most"
        raise InputError(f"{source}: {problem}. Keep only the table.")
    return data


class CsvFile:
    """Holds the text of a CSV file, which can be read with any delimiter."""

    def __init__(self, data: bytes, source: str) -> None:
        self.text, self.source = decode_text(data, source), source

    def top(self, delimiter: str) -> list[NumberedRow]:
        """Return enough of the first rows to find the header in, if this is the file's delimiter."""
        lines = []
        with suppress(csv.Error):
            for number, cells in enumerate(islice(self._reader(delimiter), 10 * limits.MAX_TITLE_ROWS), start=1):
                if any(cells):
                    lines.append((number, cells[: limits.MAX_COLUMNS]))
        return lines

    def lines(self, delimiter: str) -> list[NumberedRow]:
        """Return every filled row."""
        return filled_rows(self._numbered(delimiter), self.source)

    def _numbered(self, delimiter: str) -> Iterator[NumberedRow]:
        """Yield the rows. Refuse a quotation mark that is never closed, which would swallow the rows below it."""
        number, marker = 0, "\n\0"
        rows = self._reader(delimiter, marker)
        try:
            for number, cells in enumerate(rows, start=1):
                if cells and (cells[-1].endswith(marker) or _holds_a_row(cells, delimiter)):
                    number -= 1
                    raise csv.Error
                if cells != ["\0"]:
                    yield number, cells
        except csv.Error:
            problem = "a quotation mark is never closed, or a cell is far too long."
            raise InputError(f"{self.source}, row {number + 1}: {problem} Mend or clear that cell.") from None

    def _reader(self, delimiter: str, ending: str = "") -> Iterator[list[str]]:
        return csv.reader(io.StringIO(self.text + ending), delimiter=delimiter, skipinitialspace=True)


def _holds_a_row(cells: Sequence[str], delimiter: str) -> bool:
    """Return whether a cell runs on into a line that is delimited like its own row. Prose has spaces after commas."""
    cut = re.compile(f"{re.escape(delimiter)}(?! )")
    lines = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
    return len(cells) > 3 and any(len(cut.findall(line)) == len(cells) - 1 for line in lines)


def filled_rows(lines: Iterable[NumberedRow], source: str) -> list[NumberedRow]:
    """Return the rows that hold something, and check the limits on rows and columns."""
    kept = []
    for number, cells in lines:
        if "".join(cells[limits.MAX_COLUMNS :]).strip():
            raise InputError(f"{source}, row {number}: a sheet has at most {limits.MAX_COLUMNS} columns. Remove some.")
        if "".join(cells).strip():
            kept.append((number, cells[: limits.MAX_COLUMNS]))
            if len(kept) > limits.MAX_ROWS:
                raise InputError(f"{source}: a sheet has at most {limits.MAX_ROWS:,} filled rows. Remove some.")
    return kept
