"""Writing the files of a run folder."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import polars as pl

FORMULA = r"^('*[=+\-@\t\r])"
"""Text that a spreadsheet would run. Taking in leading apostrophes makes the escape reversible."""


@contextmanager
def whole_file(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """Write a file under another name, in `scratch` or beside it, and give it its own only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / f".{os.getpid()}-{threading.get_ident()}.partial"
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_csv(frame: pl.DataFrame, path: Path) -> None:
    """Text that looks like a formula gets an apostrophe in front, so that a spreadsheet shows it as text."""
    with whole_file(path) as file:
        file.write(frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv().encode())
