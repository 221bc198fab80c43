"""Sheets and findings as terminal text. Users' text is never read as markup or as control codes."""

from collections.abc import Iterable, Iterator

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

PIPED_WIDTH = 200
COLUMN_GAP = 2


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
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], index]) > width + COLUMN_GAP:
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        titles, *rows = zip(*(columns[index] for index in group), strict=True)
        for index, title in enumerate(titles):
            table.add_column(title, justify="right" if index else "left", overflow="fold")
        for row in rows:
            table.add_row(*row)
        yield table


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
    return plain(cell.text) + plain(f" ({cell.aside.replace(' to ', '-')})" if cell.aside else "", "dim")
