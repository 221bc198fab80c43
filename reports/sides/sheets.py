"""The tables of a comparison and of a sweep."""

from collections.abc import Callable, Iterator

from analysis.side_logs import SideLogs
from analysis.side_measures import CARDS
from reports.chapter import Sheet
from reports.figures import MISSING, Cell, Row
from reports.sides.words import by_measure, change, label, level, paired

RATES = "A change in a rate is in percentage points."
JOINT = "Each verdict allows for all the rows being judged at once, which the intervals shown do not."
VALUES = "A card's value is what it adds to its holder's final lead, or to the score in solo, against the printed deck."


def compare_sheets(sides: SideLogs, rows: list[Row]) -> Iterator[Sheet]:
    def verdict(row: Row) -> Cell:
        games = row["games_needed"]
        return Cell(row["verdict"], f"settled by {games:,} games" if games else "")

    def card(row: Row, side: str) -> Cell:
        return _with_word(level(row, side), row[f"{side}_verdict"])

    games = [
        [Cell(label(row)), *(_bare(level(row, side)) for side in ("before", "after")), change(row), verdict(row)]
        for row in rows
        if row["group"] != CARDS
    ]
    columns = ["Before", "After", "Change", "Verdict"]
    yield Sheet("compare", "Before and after", f"{RATES} {JOINT}", ["Measure", *columns], games, in_summary=True)
    cards = [
        [Cell(label(row)), card(row, "before"), card(row, "after"), change(row), verdict(row)]
        for row in rows
        if row["group"] == CARDS
    ]
    if cards:
        yield Sheet("compare_cards", "Values of the changed cards", VALUES, ["Card", *columns], cards, in_summary=True)


def sweep_sheets(sides: SideLogs, rows: list[Row]) -> Iterator[Sheet]:
    values = list(dict.fromkeys(row["value"] for row in rows))

    def across(own: list[Row], cell: Callable[[Row], Cell], columns: list[str]) -> list[list[Cell]]:
        return [
            [
                Cell(sweep_label(steps)),
                *(next((cell(row) for row in steps if row["value"] == value), Cell(MISSING)) for value in columns),
            ]
            for steps in by_measure(own)
        ]

    games = across([row for row in rows if row["group"] != CARDS], lambda row: level(row, "mean"), values)
    note = "A dashed line marks an equal share, and a ring the value that changes are measured from."
    yield Sheet("sweep", f"At each value of {sides.key}", note, ["Measure", *values], games, in_summary=True)
    if cards := [row for row in rows if row["group"] == CARDS]:
        cells = across(cards, lambda row: _with_word(level(row, "mean"), row["card_verdict"]), values)
        yield Sheet(
            "sweep_cards",
            "Card values",
            f"{VALUES} The shaded band is fair.",
            ["Card", *values],
            cells,
            in_summary=True,
        )
    others = [value for value in values if value != sides.reference.label]
    cells = across(paired(rows), lambda row: _with_word(change(row), row["verdict"]), others)
    yield Sheet(
        "sweep_changes", f"Changes from {sides.reference.label}", f"{RATES} {JOINT}", ["Measure", *others], cells
    )


def differences(sides: SideLogs) -> Iterator[Sheet]:
    found = [(side.label, *difference) for side in sides.others for difference in side.differences]
    columns = ["At", "What", f"At {sides.reference.label}", "Here"] if sides.key else ["What", "Before", "After"]
    if found:
        rows = [list(map(Cell, row[-len(columns) :])) for row in found]
        yield Sheet(
            "differences", "All that differs", "From the tables as they were played.", columns, rows, folded=True
        )


def sweep_label(steps: list[Row]) -> str:
    """Where the strategy in some seats is what varies, they go by the first one's name."""
    varies = len({row["subject"] for row in steps}) > 1
    return label(steps[0]) + (", or what took its place" if varies else "")


def _bare(cell: Cell) -> Cell:
    """Each side's own interval says nothing of the change, and would be read as if it did."""
    return Cell(cell.text, order=cell.order)


def _with_word(cell: Cell, word: str | None) -> Cell:
    return Cell(f"{cell.text} {word}", cell.aside, cell.order) if word else cell
