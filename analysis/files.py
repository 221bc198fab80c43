"""Writing the files of a run folder. Each appears whole or not at all."""

import json
import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

FORMULA = r"^('*[=+\-@\t\r])"
"""Text that a spreadsheet would run. Taking in leading apostrophes makes the escape reversible."""
SCRATCH = ".*.partial"
"""The files that a killed process may leave behind."""
OS_ERROR = re.compile(r"([^:]+) \(os error (\d+)\)")


@contextmanager
def whole_file(path: Path, scratch: Path | None = None) -> Iterator[BinaryIO]:
    """Write a file with no name, or else under another in `scratch` or beside it, and name it once it is complete.

    A failure to write is always an OSError, though polars has other errors for it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / SCRATCH.replace("*", f"{os.getpid()}-{threading.get_ident()}")
    try:
        nameless = _nameless(path.parent)
        with nameless or partial.open("wb") as file:
            yield file
            if nameless and _give_name(nameless, path, partial):
                return
        partial.replace(path)
    except pl.exceptions.PolarsError as error:
        if cause := OS_ERROR.search(str(error)):
            raise OSError(int(cause[2]), cause[1].strip()) from None
        if "transport error" in str(error):  # all that it says if the failure comes in a footer
            raise OSError("the disk took no more") from None
        raise
    finally:
        partial.unlink(missing_ok=True)


def _nameless(folder: Path) -> BinaryIO | None:
    """A file that vanishes with its process. Only Linux has them, and not on every disk."""
    with suppress(OSError):
        if flag := getattr(os, "O_TMPFILE", 0):
            return os.fdopen(os.open(folder, flag | os.O_RDWR, 0o666), "w+b")
    return None


def _give_name(file: BinaryIO, path: Path, partial: Path) -> bool:
    """False if it had to take the second name, as a link replaces nothing."""
    file.flush()
    for name in (path, partial):
        with suppress(OSError):  # only with a folder's descriptor does Python follow the link in /proc
            os.link(f"/proc/self/fd/{file.fileno()}", name, src_dir_fd=file.fileno())
            return name is path
    file.seek(0)
    with partial.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    return False


def write_bytes(content: bytes, path: Path) -> None:
    with whole_file(path) as file:
        file.write(content)


def write_json(content: dict[str, Any], path: Path) -> None:
    write_bytes(json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n", path)


def write_csv(frame: pl.DataFrame, path: Path) -> None:
    write_bytes(csv_text(frame).encode(), path)


def csv_text(frame: pl.DataFrame) -> str:
    """Text that looks like a formula gets an apostrophe in front, so that a spreadsheet shows it as text."""
    return frame.with_columns(pl.col(pl.String).str.replace(FORMULA, "'$1")).write_csv()
