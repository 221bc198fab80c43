"""The data files that a plug-in reads while it is imported and made, such as the weights of a network."""

import os
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from strategies.plugins.faults import PROJECT
from strategies.plugins.loading import Origin, is_installed

WRITING = os.O_WRONLY | os.O_RDWR

_read_by: dict[Hashable, set[Path]] = {}
_watched: list[Hashable] = []


@contextmanager
def watching(reader: Hashable) -> Iterator[None]:
    """Note each file that is opened for reading in this block as read by an origin's import, or by a spec."""
    _add_hook()
    _watched.append(reader)
    try:
        yield
    finally:
        _watched.pop()


def data_files(origin: Origin, spec: Hashable, parameters: Iterable[object]) -> dict[str, Path]:
    """Return the user's own among the files that it read, by a name that stays the same if their folder is moved.

    They are those in its folder, in the working folder, or at a path that a parameter gives.
    """
    places = [origin.folder, ".", *parameters]
    homes = [_absolute(each) for each in places if each and isinstance(each, str)]
    found = {}
    for file in sorted(filter(_may_be_data, {*_read_by.get(origin, ()), *_read_by.get(spec, ())})):
        if home := next(filter(file.is_relative_to, homes), None):
            parts = file.relative_to(home).parts or (file.name,)
            if not any(part.startswith(".") for part in parts[:-1]):
                found["/".join(parts)] = file
    return found


def _absolute(path: str) -> Path:
    return Path(os.path.normpath(Path.cwd() / (Path(path).expanduser() if path.startswith("~/") else path)))


def _may_be_data(file: Path) -> bool:
    is_ours = any(map(file.is_relative_to, (PROJECT / "sim", PROJECT / "strategies")))
    return file.suffix not in (".py", ".pyc") and not is_ours and not is_installed(file) and file.is_file()


@cache
def _add_hook() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _watched and not arguments[2] & WRITING:
        with suppress(TypeError, ValueError, OSError):  # a descriptor has no path
            _read_by.setdefault(_watched[-1], set()).add(_absolute(os.fsdecode(arguments[0])))
