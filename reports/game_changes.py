"""How a run's tables differ from the printed game's, in words."""

from analysis.format.run import Run
from reports.render.formatting import counted, listed

MOST_CELLS = 8
"""A table's changed cells are listed one by one if there are no more than this."""
MOST_NAMES = 5


def changes_from_print(run: Run) -> list[str]:
    """Return a phrase for each way in which the run's game differs from the printed one."""
    sheets = run.about.sheet_changes
    changes = []
    for table, found in sheets.items():
        copies = found.copies
        names = {
            "added": [
                f"{row} ({copies[row]} copies)" if row in copies else row for row in found.added if copies.get(row) != 0
            ],
            "removed": found.removed,
            "left out, with 0 copies": [row for row in found.added if copies.get(row) == 0],
        }
        changes += [f"{table} {how}: {_some(some)}" for how, some in names.items() if some]
        changes += [f"{table} in another order"] if found.reordered else []
        if len(cells := found.cells) > MOST_CELLS:
            rows = dict.fromkeys(key.removeprefix(f"{table}.").rsplit(".", 1)[0] for key in cells)
            changes.append(f"{counted(len(cells), 'cell')} of {table} changed: {_some(list(rows))}")
        else:
            changes += [_cell(key, cell.value, cell.printed) for key, cell in cells.items()]
    new_rows = {f"{table}.{row}" for table, found in sheets.items() for row in found.added}
    for key, value in run.config.set.items():
        changes.append(_cell(key, value, run.about.printed[key], key.rpartition(".")[0] in new_rows))
    return changes + not_read(run)


def not_read(run: Run) -> list[str]:
    """Name each column, row and worksheet that a run's sheets hold and the game did not read, sheet by sheet."""
    return [f"not read in {place}: {listed(parts)}" for place, parts in run.about.not_read.items()]


def _cell(key: str, value: str, before: str, is_new: bool = False) -> str:
    return f"{key} = {value or 'blank'} ({'in the sheet' if is_new else 'printed'}: {before or 'blank'})"


def _some(names: list[str]) -> str:
    if len(names) <= MOST_NAMES:
        return listed(names)
    return f"{', '.join(names[: MOST_NAMES - 1])} and {len(names) - MOST_NAMES + 1:,} more"
