"""Sheets and findings as terminal text. Users' text is never read as markup or as control codes."""

import re
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis.run import Run
from analysis.topics import Tables
from reports import findings
from reports.chapter import Sheet
from reports.figures import Cell
from reports.ladder_findings import ladder_findings
from reports.ladder_sheets import ladder_sheets
from reports.sheets import sheets
from reports.text import printable

PIPED_WIDTH = 200
COLUMN_GAP = 2
NAME_SHARE = 0.4
"""Of the width. Longer names in the first column wrap, where that saves cutting a table."""
SUMMARY_ROWS = 21
"""A longer sheet is left to the report and to `sim analyze`."""


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def new_console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    return console


def print_heading(console: Console, run: Run) -> None:
    console.print(plain(findings.headline(run), "bold"))
    for label, fact in findings.facts(run).items():
        if fact != "none":
            console.print(plain(f"{label}: {fact}"))
    for warning in findings.warnings(run):
        console.print(plain(warning, "yellow"))


def print_sheets(console: Console, shown: Iterable[Sheet], notes: bool = True) -> None:
    for sheet in shown:
        console.print()
        console.print(plain(sheet.title, "bold"))
        if notes:
            console.print(plain(sheet.note))
        for index, table in enumerate(_tables(sheet, console.width)):
            if index:
                console.print()
            console.print(table)
    console.print("\nBrackets hold 95% intervals.", style="dim")


def _tables(sheet: Sheet, width: int) -> Iterator[Table]:
    """A sheet too wide for the terminal is cut into tables that fit, each with the first column."""
    columns = [[plain(sheet.columns[0]), *(plain(row[0].text) for row in sheet.rows)]]
    columns += [[plain(title), *(_cell(row[i]) for row in sheet.rows)] for i, title in enumerate(sheet.columns) if i]
    widths = [max(cell.cell_len for cell in column) + COLUMN_GAP for column in columns]
    widths[0] = min(widths[0], int(NAME_SHARE * width))
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], index]) > width + COLUMN_GAP:
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        titles, *rows = zip(*(columns[index] for index in group), strict=True)
        for index, title in enumerate(titles):
            table.add_column(title, justify="right" if index else "left", overflow="fold", no_wrap=index > 0)
        for row in rows:
            table.add_row(*row)
        yield table


def print_summary(console: Console, run: Run, tables: Tables) -> None:
    print_heading(console, run)
    shown = [sheet for sheet in ladder_sheets(run, tables) if sheet.name in ("ladder", "ladder_pairs")]
    shown = [sheet for sheet in shown if len(sheet.rows) <= SUMMARY_ROWS]
    if run.about["solo"]:
        _print_sentences(console, findings.line_up_findings(run, tables))
    else:
        wanted = ["seats", "scores"] if len(run.strategies) == 1 else ["win_rates", "seats"]
        shown = [sheet for sheet in sheets(run, tables) if sheet.name in wanted] + shown
    print_sheets(console, shown, notes=False)
    _print_sentences(console, ladder_findings(run, tables))


def _print_sentences(console: Console, sentences: list[str]) -> None:
    if sentences:
        console.print()
        console.print(plain("\n".join(sentences)))


def _cell(cell: Cell) -> Text:
    return plain(cell.text) + plain(f" ({_compact(cell.aside)})" if cell.aside else "", "dim")


def _compact(interval: str) -> str:
    """Before a sign, a dash would be misread."""
    return re.sub(r" to (?=\d)", "-", interval)
