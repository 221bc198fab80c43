"""Choose how the page lays out a table, from what its cells hold."""

from dataclasses import dataclass

from reports.render.chapter import ReportTable
from reports.render.formatting import MISSING, Cell

SORTED_FROM = 6
LONG_FROM = 17
FEW_COLUMNS = 4
DESCRIPTION_WORDS = 6
"""A shorter aside is a label, and not worth a search."""


@dataclass(frozen=True)
class TableLayout:
    """How the page shows one table. Each flag but the first is also a CSS class."""

    wordy: list[bool]
    """For each column, whether it holds words, which align left and wrap."""
    sortable: bool
    searchable: bool
    long: bool
    """Whether only its first rows show on screen, until the reader asks for more."""
    narrow: bool
    """Whether it wraps its words to stand beside its chart."""
    stacked: bool
    """Whether, on a phone, each row's name takes a line of its own above its figures."""


def table_layout(table: ReportTable) -> TableLayout:
    """Return the layout that suits this table."""
    rows = len(table.rows)
    described = any(len(row[0].aside.split()) >= DESCRIPTION_WORDS for row in table.rows)
    return TableLayout(
        wordy=[index == 0 or _wordy([row[index] for row in table.rows]) for index in range(len(table.columns))],
        sortable=rows >= SORTED_FROM,
        searchable=rows >= (SORTED_FROM if described else LONG_FROM),
        long=rows >= LONG_FROM,
        narrow=table.beside or len(table.columns) <= FEW_COLUMNS,
        stacked=len(table.columns) + described > FEW_COLUMNS,
    )


def _wordy(cells: list[Cell]) -> bool:
    texts = [cell.text for cell in cells if cell.text not in ("", MISSING)]
    return 2 * sum(text[0].isalpha() for text in texts) > len(texts)
