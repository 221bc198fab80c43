"""Writing the files of a run folder. Each appears whole or not at all."""

import json
import os
import re
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.errors import RunError

FORMULA = r"^('*[=+\-@\t\r])"
"""This matches text that a spreadsheet would run. Taking in leading apostrophes makes the escape reversible."""
SCRATCH = ".parkbench-*.partial"
"""This matches the temporary files that a killed process may leave. They may be cut short, so only the name tells."""
SYSTEM_FILE = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|\._.*|~\$.*|\.~lock\..*#", re.IGNORECASE)


class FileInUseError(RunError):
    """Another program holds a file. Windows lets no one replace or remove a file that Excel has open."""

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
    """Write a file whole or not at all, by writing it under a temporary name and then renaming it.

    The temporary file lies beside it, or in `scratch`, so that a kill leaves nothing but logs in a log table's folder.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / SCRATCH.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except PermissionError:
        check_closed([path])
        raise
    finally:
        partial.unlink(missing_ok=True)


def json_bytes(content: dict[str, Any]) -> bytes:
    """Return the content as an indented JSON file in UTF-8."""
    return json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n"


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """Return the table as a CSV file that a spreadsheet shows as it is.

    Excel takes a file for UTF-8 only if it starts with a byte order mark. Text that looks like a formula gets an
    apostrophe in front.
    """
    return frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv().encode("utf-8-sig")
