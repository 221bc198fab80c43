"""Sheets and findings as terminal text. Users' text is never read as markup or as control codes."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis.run import Run
from analysis.topics import Tables
from reports import findings
from reports.figures import Cell
from reports.sheets import Sheet, sheets
from reports.text import printable

PIPED_WIDTH = 160


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def new_console(stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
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
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for index, column in enumerate(sheet.columns):
            table.add_column(plain(column), justify="right" if index else "left", overflow="fold")
        for name, *cells in sheet.rows:
            table.add_row(plain(name.text), *map(_cell, cells))
        console.print(table)
    console.print("\nBrackets hold 95% intervals.", style="dim")


def print_summary(console: Console, run: Run, tables: Tables) -> None:
    print_heading(console, run)
    if run.about["solo"]:
        console.print()
        for finding in findings.findings(run, tables):
            console.print(plain(finding))
        console.print("Brackets hold 95% intervals.", style="dim")
        return
    wanted = ["seats", "scores"] if len(run.strategies) == 1 else ["win_rates", "seats"]
    print_sheets(console, (sheet for sheet in sheets(run, tables) if sheet.name in wanted), notes=False)


def _cell(cell: Cell) -> Text:
    # With no spaces inside, an interval stays whole when a narrow terminal wraps the cell.
    return plain(cell.text) + plain(f" ({cell.aside.replace(' to ', '-')})" if cell.aside else "", "dim")
