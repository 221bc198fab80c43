"""Writing a log's rows as Parquet.

Polars spends half of its time there on finding the distinct values of text, so the rows come with their text as enums.
Parquet stores both alike. Only a note in the file tells them apart, and it is written as for plain text.
"""

import io
from functools import cache, lru_cache
from pathlib import Path

import polars as pl

from analysis.format.checksums import BLANK_CHECKSUM, with_checksum

SCHEMA_NOTE = "ARROW:schema"


def as_logged(frame: pl.DataFrame) -> pl.DataFrame:
    """As it reads back from a file."""
    return frame.cast(dict(_logged_types(frame)))


def log_bytes(frame: pl.DataFrame, path: Path) -> bytes:
    """The sealed file that belongs at this path."""
    return with_checksum(_with_note(frame) if _note_is_heeded() else _parquet(as_logged(frame), {}), path)


def _with_note(frame: pl.DataFrame) -> bytes:
    return _parquet(frame, {SCHEMA_NOTE: _note_for(_logged_types(frame))})


def _parquet(frame: pl.DataFrame, notes: dict[str, str]) -> bytes:
    frame.write_parquet(file := io.BytesIO(), compression="zstd", compression_level=1, metadata=BLANK_CHECKSUM | notes)
    return file.getvalue()


def _logged_types(frame: pl.DataFrame) -> tuple[tuple[str, pl.DataType], ...]:
    return tuple((name, _as_text(kind)) for name, kind in frame.schema.items())


def _as_text(kind: pl.DataType) -> pl.DataType:
    if isinstance(kind, pl.List) and isinstance(kind.inner, pl.Enum):
        return pl.List(pl.String)
    return pl.String() if isinstance(kind, pl.Enum) else kind


@lru_cache(maxsize=64)
def _note_for(types: tuple[tuple[str, pl.DataType], ...]) -> str:
    pl.DataFrame(schema=dict(types)).write_parquet(file := io.BytesIO())
    return pl.read_parquet_metadata(file.getvalue())[SCHEMA_NOTE]


@cache
def _note_is_heeded() -> bool:
    """Polars calls such notes experimental."""
    frame = pl.DataFrame({"text": ["a"]}, schema={"text": pl.Enum(["a"])})
    try:
        return pl.read_parquet_schema(_with_note(frame)) == as_logged(frame).schema
    except (AttributeError, KeyError, TypeError, pl.exceptions.PolarsError):
        return False
