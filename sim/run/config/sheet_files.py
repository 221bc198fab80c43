"""Finds the files that `[components]` and `[add]` name, and shortens their paths for display."""

import re
from collections.abc import Sequence
from pathlib import Path

from sim.core.components.validation import shown
from sim.core.errors import InputError
from strategies.parameters import find_file

COMPONENTS, ADD = SHEET_SECTIONS = ("components", "add")
MAX_FILES = 20
"""The most files that one key of `[add]` may name."""


def sheet_key(section: str, table: str) -> str:
    """Return the key of a table's sheets in its standard spelling, such as "add.location_bonuses"."""
    return f"{section}." + re.sub(r"[\s-]+", "_", table.strip().lower())


def find_sheets(key: str, value: object, folders: Sequence[Path]) -> list[Path]:
    """Return the resolved paths of the files that a key names. An empty value gives an empty list."""
    given = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in given):
        raise InputError(f'{shown(value)} is not the name of a file. Write one in quotes, as in "cards.csv".')
    names = [name.strip() for name in map(str, given) if name.strip()]
    if len(names) > 1 and not key.startswith(ADD):
        raise InputError("one file takes a table's place. Name the others under [add].")
    if len(names) > MAX_FILES:
        raise InputError(f"that is {len(names):,} files. Name at most {MAX_FILES}.")
    paths = [find_file(name, folders).resolve() for name in names]
    if len(set(paths)) < len(paths):
        raise InputError("a file is listed twice. Keep one.")
    return paths


def short_path(path: Path) -> str:
    """Return a path relative to the working folder if it lies inside it, and else in full."""
    path, here = path.resolve(), Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def shareable_path(path: Path) -> str:
    """Return a path that names no folder outside the working one, for reports that are sent to other people."""
    return path.name if Path(short_path(path)).is_absolute() else short_path(path)
