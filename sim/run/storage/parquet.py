"""Writing a log's rows as Parquet.

Polars spends half of its time there on finding the distinct values of text, so the rows come with their text as enums.
Parquet stores both alike. Only the schema in the file's metadata tells them apart, and that is overridden to say plain
text.
"""

import io
from functools import cache, lru_cache
from pathlib import Path

import polars as pl

from analysis.format.checksums import BLANK_CHECKSUM, with_checksum

SCHEMA_KEY = "ARROW:schema"


def as_logged(frame: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with the types that they have when read back from a file."""
    return frame.cast(dict(_logged_types(frame)))


def log_bytes(frame: pl.DataFrame, path: Path) -> bytes:
    """Return the log file that belongs at this path, with its checksum."""
    content = _with_schema_override(frame) if _schema_override_works() else _parquet(as_logged(frame), {})
    return with_checksum(content, path)


def _with_schema_override(frame: pl.DataFrame) -> bytes:
    return _parquet(frame, {SCHEMA_KEY: _encoded_schema(_logged_types(frame))})


def _parquet(frame: pl.DataFrame, metadata: dict[str, str]) -> bytes:
    file = io.BytesIO()
    frame.write_parquet(file, compression="zstd", compression_level=1, metadata=BLANK_CHECKSUM | metadata)
    return file.getvalue()


def _logged_types(frame: pl.DataFrame) -> tuple[tuple[str, pl.DataType], ...]:
    return tuple((name, _as_text(kind)) for name, kind in frame.schema.items())


def _as_text(kind: pl.DataType) -> pl.DataType:
    if isinstance(kind, pl.List) and isinstance(kind.inner, pl.Enum):
        return pl.List(pl.String)
    return pl.String() if isinstance(kind, pl.Enum) else kind


@lru_cache(maxsize=64)
def _encoded_schema(types: tuple[tuple[str, pl.DataType], ...]) -> str:
    pl.DataFrame(schema=dict(types)).write_parquet(file := io.BytesIO())
    return pl.read_parquet_metadata(file.getvalue())[SCHEMA_KEY]


@cache
def _schema_override_works() -> bool:
    """Return whether this version of polars lets the schema be overridden, which it calls experimental."""
    frame = pl.DataFrame({"text": ["a"]}, schema={"text": pl.Enum(["a"])})
    try:
        return pl.read_parquet_schema(_with_schema_override(frame)) == as_logged(frame).schema
    except (AttributeError, KeyError, TypeError, pl.exceptions.PolarsError):
        return False
