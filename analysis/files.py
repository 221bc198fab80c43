"""Writing the files of a run folder. Each appears whole or not at all."""

import json
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

FORMULA = r"^('*[=+\-@\t\r])"
"""Text that a spreadsheet would run. Taking in leading apostrophes makes the escape reversible."""
SCRATCH = ".*.partial"
"""The files that a killed process may leave behind."""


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


def write_json(content: dict[str, Any], path: Path) -> None:
    write_bytes(json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n", path)


def write_csv(frame: pl.DataFrame, path: Path) -> None:
    write_bytes(csv_text(frame).encode(), path)


def csv_text(frame: pl.DataFrame) -> str:
    """Text that looks like a formula gets an apostrophe in front, so that a spreadsheet shows it as text."""
    return frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv()
