"""Writing a log's rows as a Parquet file, with one row group and one data page for each column.

Polars' own writer takes two thirds as long as random play does, whatever its options. This one knows only the types
that logs have, and takes under half the time. The numbers of the fields are those in the format's parquet.thrift.
"""

from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl
import zstandard

from analysis.format.checksums import BLANK_CHECKSUM, with_checksum
from sim.run.storage.encodings import LENGTH, Physical, encode
from sim.run.storage.thrift import Value, i32, i64, list_of, struct, text

MAGIC = b"PAR1"
DATA_PAGE, DICTIONARY_PAGE = 0, 2
PLAIN, RLE, RLE_DICTIONARY, ZSTD = i32(0), i32(3), i32(8), i32(6)
OPTIONAL, REPEATED = i32(1), i32(2)
IS_TEXT = {6: i32(0), 10: struct({1: struct({})})}
IS_LIST = {6: i32(3), 10: struct({3: struct({})})}
"""These give a type in both the older way and the newer."""
COMPRESSION = zstandard.ZstdCompressionParameters.from_level(1, min_match=7, hash_log=6)
"""The codes of random play seldom repeat, so a short search for repeats gives files as small, in half the time."""


def as_logged(frame: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with the types that they have when read back from a file."""
    return frame.cast({name: _logged_type(kind) for name, kind in frame.schema.items()})


def _logged_type(kind: Any) -> pl.DataType:
    """Whole numbers are 64 bits wide, so that no sum or product of a reader's can overflow."""
    if isinstance(kind, pl.List | pl.Array):
        return pl.List(_logged_type(kind.inner))
    if kind.is_numeric():
        return pl.Int64() if kind.is_integer() else pl.Float64()
    return pl.Boolean() if kind == pl.Boolean else pl.String()


def log_bytes(frame: pl.DataFrame, path: Path) -> bytes:
    """Return the log file that belongs at this path, with its checksum."""
    file = _File()
    for column in frame.rechunk():
        file.add(column)
    return with_checksum(file.finished(len(frame)), path)


class _File:
    """A Parquet file that is built in memory, a column at a time."""

    def __init__(self) -> None:
        self._compressor = zstandard.ZstdCompressor(compression_params=COMPRESSION)
        self._content, self._raw_size = bytearray(MAGIC), 0
        self._schema: list[Value] = []
        self._columns: list[Value] = []

    def add(self, column: pl.Series) -> None:
        start, raw_start, is_list = len(self._content), self._raw_size, column.dtype.is_nested()
        count, levels, values = encode(column, is_list)
        if values.dictionary:
            self._add_page(
                DICTIONARY_PAGE, values.dictionary, {7: struct({1: i32(values.dictionary_length), 2: PLAIN})}
            )
        data_start, encoding = len(self._content), RLE_DICTIONARY if values.dictionary else PLAIN
        self._add_page(DATA_PAGE, levels + values.content, {5: struct({1: i32(count), 2: encoding, 3: RLE, 4: RLE})})
        self._schema += _schema(column.name, values.physical, is_list)
        description = {
            1: i32(values.physical),
            2: list_of([PLAIN, RLE, RLE_DICTIONARY] if values.dictionary else [PLAIN, RLE]),
            3: list_of([text(column.name), *([text("list"), text("element")] if is_list else [])]),
            4: ZSTD,
            5: i64(count),
            6: i64(self._raw_size - raw_start),
            7: i64(len(self._content) - start),
            9: i64(data_start),
            **({11: i64(start)} if values.dictionary else {}),
        }
        self._columns.append(struct({2: i64(0), 3: struct(description)}))

    def finished(self, rows: int) -> bytes:
        """Return the whole file, with its footer: the version, the schema, the row group and the blank checksum."""
        root = struct({4: text("root"), 5: i32(len(self._columns))})
        group = struct({1: list_of(self._columns), 2: i64(self._raw_size), 3: i64(rows)})
        metadata = [struct({1: text(key), 2: text(value)}) for key, value in BLANK_CHECKSUM.items()]
        fields = {1: i32(1), 2: list_of([root, *self._schema]), 3: i64(rows), 4: list_of([group] if rows else [])}
        _, footer = struct(fields | {5: list_of(metadata), 6: text("Parkbench")})
        return b"".join([self._content, footer, LENGTH.pack(len(footer)), MAGIC])

    def _add_page(self, kind: int, content: bytes, details: dict[int, Value]) -> None:
        compressed = self._compressor.compress(content)
        _, header = struct({1: i32(kind), 2: i32(len(content)), 3: i32(len(compressed))} | details)
        self._content += header + compressed
        self._raw_size += len(header) + len(content)


@lru_cache(maxsize=256)
def _schema(name: str, physical: Physical, is_list: bool) -> list[Value]:
    """Return a column's elements of the schema. A list has three, each inside the one before."""
    leaf = {1: i32(physical), 3: OPTIONAL, 4: text("element" if is_list else name)}
    leaf |= IS_TEXT if physical == Physical.BYTE_ARRAY else {}
    outer = [{3: OPTIONAL, 4: text(name), 5: i32(1)} | IS_LIST, {3: REPEATED, 4: text("list"), 5: i32(1)}]
    return [*map(struct, outer if is_list else []), struct(leaf)]
