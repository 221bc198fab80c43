"""Reads a strategy's parameters, and finds the files that they name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sim.core.errors import InputError

NEXT_PARAMETER = re.compile(r"[:,]+(?=\s*[\w-]+\s*=)")
"""Any other colon or comma is part of a value, as in a Windows path."""
NUMBER = re.compile(r"[+-]?([0-9]+(_[0-9]+)*\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)

Value = bool | int | float | str


def split_parameters(text: str) -> dict[str, str]:
    """Split `name=value,name=value`, with commas or colons between, into a dict. Letter case is kept."""
    values: dict[str, str] = {}
    for setting in filter(None, (part.strip(":, \t") for part in NEXT_PARAMETER.split(text))):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise InputError(f'"{setting}" has no value. Write parameters as in "mcts:rollouts=64".')
        if key.lower() in map(str.lower, values):
            raise InputError(f'"{key}" is given twice. Keep one.')
        values[key] = value
    return values


def read_value(written: str) -> Value:
    """Return a number or a bool if the text reads as one, and otherwise the text. Quoted text stays text."""
    if len(written) > 1 and written[0] == written[-1] and written[0] in "\"'":
        return written[1:-1]
    if NUMBER.fullmatch(written):
        with suppress(ValueError):
            return int(written)
        return float(written)
    return {"true": True, "false": False}.get(written.lower(), written)


def find_file(written: str, folders: Sequence[Path]) -> Path:
    """Return the file from the first folder that has it. A path written on Windows works anywhere."""
    name = written.strip("\"'")
    try:
        paths = [folder / Path(form).expanduser() for folder in folders for form in (name, name.replace("\\", "/"))]
        return next(path for path in paths if path.is_file())
    except (StopIteration, OSError, ValueError, RuntimeError):
        looked = " or ".join(dict.fromkeys(str(folder.resolve()) for folder in folders))
        raise InputError(f'there is no file "{name}" in {looked}. Check its name and its folder.') from None
