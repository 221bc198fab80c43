"""Writing a log's rows as Parquet.

Polars spends half of its time there on finding the distinct values of text, so the rows come with their text as enums.
Parquet stores both alike. Only a note in the file tells them apart, and it is written as for plain text.
"""

import io
from functools import cache, lru_cache
from typing import BinaryIO

import polars as pl

SCHEMA_NOTE = "ARROW:schema"


def as_logged(frame: pl.DataFrame) -> pl.DataFrame:
    """As it reads back from a file."""
    return frame.cast(dict(_logged_types(frame)))


def write_parquet(frame: pl.DataFrame, file: BinaryIO) -> None:
    if _note_is_heeded():
        _write_with_note(frame, file)
    else:
        as_logged(frame).write_parquet(file, compression="zstd", compression_level=1)


def _write_with_note(frame: pl.DataFrame, file: BinaryIO) -> None:
    note = {SCHEMA_NOTE: _note_for(_logged_types(frame))}
    frame.write_parquet(file, compression="zstd", compression_level=1, metadata=note)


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
        _write_with_note(frame, file := io.BytesIO())
        return pl.read_parquet_schema(file.getvalue()) == as_logged(frame).schema
    except (AttributeError, KeyError, TypeError, pl.exceptions.PolarsError):
        return False
