"""Every sheet of a run, in reading order."""

from analysis.run import Run
from analysis.topics import Tables
from reports.chapter import Sheet
from reports.ladder_sheets import ladder_sheets
from reports.sheets import sheets


def all_sheets(run: Run, tables: Tables) -> list[Sheet]:
    """The long tables of cards come last."""
    return sorted([*sheets(run, tables), *ladder_sheets(run, tables)], key=lambda sheet: sheet.name.startswith("cards"))
