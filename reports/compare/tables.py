"""The tables of a comparison and of a sweep. The changed cards come first."""

from collections.abc import Callable, Iterator
from functools import partial

from analysis.compare.measures import SEATS
from analysis.format.run import CompareLogs
from reports.compare.words import by_measure, change, label, level, paired, sweep_label
from reports.render.chapter import ReportTable
from reports.render.formatting import MISSING, Cell, Row

CHANGES = "sweep_changes"
ON_CHANGES = (
    "A change in a rate is in percentage points. The verdicts allow for judging all rows at once, so they ask for more"
    " than these intervals do."
)
ON_VALUES = "What a card adds to its holder's final lead, or to the score in solo, against the printed deck."
ON_LEVELS = "Every value played the same deals, so the changes below can be surer than these intervals suggest."
SIDES = ("before", "after")

summary = partial(ReportTable, in_summary=True)


def compare_tables(_logs: CompareLogs, rows: list[Row]) -> Iterator[ReportTable]:
    """Yield the tables of a comparison."""

    def cells(row: Row) -> list[Cell]:
        return [Cell(label(row)), *(_one_side(row, side) for side in SIDES), change(row), _verdict(row)]

    columns = ["Before", "After", "Change", "Verdict"]
    if cards := [cells(row) for row in rows if row["kind"]]:
        yield summary("compare_cards", "Values of the changed cards", ON_VALUES, ["Card", *columns], cards)
    games = [cells(row) for row in rows if not row["kind"]]
    yield summary("compare", "Before and after", ON_CHANGES, ["Measure", *columns], games, beside=True)


def sweep_tables(logs: CompareLogs, rows: list[Row]) -> Iterator[ReportTable]:
    """Yield the tables of a sweep."""
    values = list(dict.fromkeys(row["value"] for row in rows))
    if cards := [row for row in rows if row["kind"]]:
        cells = _across(cards, values, _at_one_value)
        yield summary("sweep_cards", "Card values", ON_VALUES, ["Card", *values], cells)
    cells = _across([row for row in rows if not row["kind"]], values, _at_one_value)
    fits = len(values) <= 4 and not any(row["group"] == SEATS for row in rows)
    yield summary("sweep", f"At each value of {logs.key}", ON_LEVELS, ["Measure", *values], cells, beside=fits)
    others = [value for value in values if value != logs.reference.label]
    cells = _across(paired(rows), others, lambda row: _with_word(change(row), row["verdict"]))
    yield summary(CHANGES, f"Changes from {logs.reference.label}", ON_CHANGES, ["Measure", *others], cells)


def differences(logs: CompareLogs) -> Iterator[ReportTable]:
    """Yield the table of everything that differs between the sides, if anything does."""
    found = [(side.label, *difference) for side in logs.others for difference in side.differences]
    columns = ["At", "What", f"At {logs.reference.label}", "Here"] if logs.key else ["What", "Before", "After"]
    if found:
        rows = [list(map(Cell, row[-len(columns) :])) for row in found]
        yield ReportTable("differences", "All that differs", "From the tables as played.", columns, rows, folded=True)


def _across(rows: list[Row], values: list[str], cell: Callable[[Row], Cell]) -> list[list[Cell]]:
    """Return a row for each measure, with a column for each value."""
    found = [(sweep_label(steps), {row["value"]: cell(row) for row in steps}) for steps in by_measure(rows)]
    return [[Cell(name), *(cells.get(value, Cell(MISSING)) for value in values)] for name, cells in found]


def _at_one_value(row: Row) -> Cell:
    return _with_word(level(row, "mean"), row["mean_verdict"])


def _one_side(row: Row, side: str) -> Cell:
    """Return one side's figure. Beside a change it has no interval, which would be read as the change's."""
    cell = level(row, side)
    word = row[f"{side}_verdict"]
    if row["change"] is not None:  # a seat's verdict takes the interval's place, so the table fits beside its chart
        cell = Cell(cell.text, "" if row["kind"] else word or "", cell.order)
    return _with_word(cell, word) if row["kind"] else cell


def _verdict(row: Row) -> Cell:
    for side, word in zip(SIDES, ("new", "gone"), strict=True):
        if row[side] is None and row[f"{side}_verdict"] is None:
            return Cell(word)
    return Cell(row["verdict"], f"needs {row['games_needed']:,} games" if row["games_needed"] else "")


def _with_word(cell: Cell, word: str | None) -> Cell:
    return Cell(f"{cell.text} {word}", cell.aside, cell.order) if word and cell.text != MISSING else cell
