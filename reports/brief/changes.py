"""How a run's game differs from the printed one, by the names of its cards and the meanings of its rules."""

import csv
import io
import re
from collections.abc import Iterator

from analysis.format.errors import damaged
from analysis.format.files import FORMULA
from analysis.format.layout import components_file
from analysis.format.run import Run
from reports.render.formatting import listed, seat_name, some_of

RULES, SEATS = "rules", "seats"
ESCAPED = re.compile(f"^'(?={FORMULA[1:]})")
TRUTHS = {"true": "yes", "false": "no", "": "none"}


class RowNames:
    """Gives the names of the rows of the tables that a run played."""

    def __init__(self, run: Run) -> None:
        self._run, self._tables = run, dict[str, dict[str, str]]()

    def of_table(self, table: str) -> dict[str, str]:
        """Return each row's name, or a rule's meaning, by its id. A table that the game lacks has none."""
        if table not in self._tables:
            path = components_file(self._run.path, table)
            try:
                text = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
                rows = list(csv.DictReader(io.StringIO(text, newline="")))
            except (csv.Error, UnicodeError):
                raise damaged(path) from None
            names = {row.get("id", ""): row.get("name") or row.get("meaning") for row in rows}
            self._tables[table] = {key: ESCAPED.sub("", name) for key, name in names.items() if name}
        return self._tables[table]

    def row(self, table: str, key: str) -> str:
        """Return a row's name. One that has none goes by its table, as in "Objective 4"."""
        if table == SEATS and key.isdecimal():
            return f"The {seat_name(int(key) - 1)}'s head start"
        return self.of_table(table).get(key) or f"{_words(_singular(table)).capitalize()} {_words(key)}"

    def with_kind(self, table: str, key: str) -> str:
        """Return a row's name with what it is, as in "Beagle (dog)", unless the name says that already."""
        is_named = table != RULES and key in self.of_table(table)
        return f"{self.row(table, key)} ({_words(_singular(table))})" if is_named else self.row(table, key)

    def value(self, column: str, text: str) -> str:
        """Return a cell in words. A column such as `ability` names a row of the table that is called after it."""
        table = re.sub("y$", "ie", column) + "s"
        return TRUTHS.get(text) or self.of_table(table).get(text) or (_words(text) if text[1:2].isalpha() else text)


def changes_in_words(run: Run) -> list[str]:
    """Return a line for the rows that each table gains or loses, and one for each row or rule that is changed."""
    names = RowNames(run)
    cells = {
        key: (cell.value, cell.printed)
        for sheet in run.about.sheet_changes.values()
        for key, cell in sheet.cells.items()
    }
    cells |= {key: (value, run.about.printed[key]) for key, value in run.config.set.items()}
    added = {(table, row) for table, sheet in run.about.sheet_changes.items() for row in sheet.added}
    edits: dict[tuple[str, str], list[str]] = {}
    for key, (now, before) in cells.items():
        table, _, rest = key.partition(".")
        row, _, column = (rest, "", "") if table == RULES else rest.rpartition(".")
        if now != before and (table, row) not in added:
            change = f"from {names.value(column, before)} to {names.value(column, now)}"
            edits.setdefault((table, row), []).append(f"\u201c{_words(column)}\u201d {change}" if column else change)
    return [*_rows(run, names), *(f"{names.with_kind(*row)}: {listed(own)}" for row, own in edits.items())]


def _rows(run: Run, names: RowNames) -> Iterator[str]:
    """Yield the lines on added and removed rows. The run keeps no name of a row that is gone, so those are counted."""
    for table, sheet in run.about.sheet_changes.items():
        title = _words(table).capitalize()
        if added := [names.row(table, row) for row in sheet.added if sheet.copies.get(row) != 0]:
            yield f"{title} added: {some_of(added)}"
        if sheet.removed:
            yield f"{title} removed: {len(sheet.removed):,}"
        if sheet.reordered:
            yield f"{title} are in another order"


def _singular(table: str) -> str:
    return re.sub("ies$", "y", table) if table.endswith("ies") else re.sub("(?<=us)es$|s$", "", table)


def _words(key: str) -> str:
    return re.sub("[_-]", " ", key)
