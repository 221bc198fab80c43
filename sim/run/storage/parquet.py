"""Writing a log's rows as Parquet.

Polars spends half of its time there on finding the distinct values of text, so the rows come with their text as enums.
Parquet stores both alike. Only the schema in the file's metadata tells them apart, and that is overridden to say plain
text.
"""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.checksums import BLANK_CHECKSUM, with_checksum

SCHEMA_KEY = "ARROW:schema"
Types = tuple[tuple[str, pl.DataType], ...]


def as_logged(frame: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with the types that they have when read back from a file."""
    return frame.cast(dict(_types(frame, keep_enums=False)))


def log_bytes(frame: pl.DataFrame, path: Path) -> bytes:
    """Return the log file that belongs at this path, with its checksum."""
    metadata, file = BLANK_CHECKSUM | {SCHEMA_KEY: _encoded_schema(_types(frame, keep_enums=False))}, io.BytesIO()
    widened = frame.cast(dict(_types(frame, keep_enums=True)))
    widened.write_parquet(file, compression="zstd", compression_level=1, statistics=False, metadata=metadata)
    return with_checksum(file.getvalue(), path)


def _types(frame: pl.DataFrame, *, keep_enums: bool) -> Types:
    """Return the types in a log. Whole numbers are 64 bits wide, so that no sum or product of a reader's overflows."""

    def logged(kind: Any) -> pl.DataType:
        if isinstance(kind, pl.List | pl.Array):
            return pl.List(logged(kind.inner))
        if kind.is_numeric():
            return pl.Int64() if kind.is_integer() else pl.Float64()
        return kind if kind == pl.Boolean or (keep_enums and isinstance(kind, pl.Enum)) else pl.String()

    return tuple((name, logged(kind)) for name, kind in frame.schema.items())


@lru_cache(maxsize=64)
def _encoded_schema(types: Types) -> str:
    pl.DataFrame(schema=dict(types)).write_parquet(file := io.BytesIO())
    return pl.read_parquet_metadata(file.getvalue())[SCHEMA_KEY]
