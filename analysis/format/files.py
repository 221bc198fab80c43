"""Writing the files of a run folder. Each appears whole or not at all."""

import json
import os
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.errors import RunError

FORMULA = r"^('*[=+\-@\t\r])"
"""Text that a spreadsheet would run. Taking in leading apostrophes makes the escape reversible."""
SCRATCH = ".parkbench-*.partial"
"""The files that a killed process may leave behind. One may be cut short anywhere, so its mark is in its name."""
SYSTEM_FILE = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|\._.*|~\$.*|\.~lock\..*#", re.IGNORECASE)


class FileInUseError(RunError):
    """Windows lets no one replace or remove a file that Excel has open."""

    def __init__(self, path: Path) -> None:
        self.advice = f"{path}: this file is open in another program, such as Excel. Close it"
        super().__init__(f"{self.advice}, and give the command again.")


def is_system_file(path: Path) -> bool:
    """Return whether a file manager or a spreadsheet leaves such a file by itself. It is ignored, and left alone."""
    return bool(SYSTEM_FILE.fullmatch(path.name))


def check_closed(paths: Iterable[Path]) -> None:
    """Raise FileInUseError for the first of these files that another program holds.

    Giving a file the name that it has changes nothing, and Windows refuses it just when it would refuse a removal.
    """
    for path in filter(Path.is_file, paths):
        try:
            path.replace(path)
        except PermissionError:
            raise FileInUseError(path) from None


def write_bytes(content: bytes, path: Path, scratch: Path | None = None) -> None:
    """Write a file with no name, or else under another in `scratch` or beside it, and name it once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / SCRATCH.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        name = _write_nameless(content, path, partial)
        if name is None:
            partial.write_bytes(content)
        if name != path:
            partial.replace(path)
    except PermissionError:
        check_closed([path])
        raise
    finally:
        partial.unlink(missing_ok=True)


def _write_nameless(content: bytes, path: Path, partial: Path) -> Path | None:
    """Such a file vanishes with its process. Only Linux has them, and not on every disk.

    Gives the name that it got, if any. A link replaces nothing, so where the path is taken that is the second.
    """
    if not (nameless := getattr(os, "O_TMPFILE", 0)):
        return None
    try:
        file = os.fdopen(os.open(path.parent, nameless | os.O_WRONLY, 0o666), "wb")
    except OSError:
        return None
    with file:
        file.write(content)
        file.flush()
        for name in (path, partial):
            with suppress(OSError):  # only with a folder's descriptor does Python follow the link in /proc
                os.link(f"/proc/self/fd/{file.fileno()}", name, src_dir_fd=file.fileno())
                return name
    return None


def json_bytes(content: dict[str, Any]) -> bytes:
    return json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n"


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """Return the table as a CSV file that a spreadsheet shows as it is.

    Excel takes a file for UTF-8 only if it starts with a byte order mark. Text that looks like a formula gets an
    apostrophe in front.
    """
    return frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv().encode("utf-8-sig")
