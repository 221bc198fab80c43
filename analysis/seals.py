"""A checksum in a log file's own metadata. Without one, a changed byte may be read as another score."""

import io
import zlib
from pathlib import Path

import polars as pl

KEY = "parkbench.crc32"
MARK, BLANK = b"parkbench-crc32:", b"00000000"
"""The value of the key is the mark and then the checksum, which is of the file as it was with the blank there."""


def sealed(frame: pl.DataFrame, path: Path) -> bytes:
    """The frame as a Parquet file, which is sound only under that name and in a folder of that name."""
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1, metadata={KEY: (MARK + BLANK).decode()})
    before, mark, after = buffer.getvalue().rpartition(MARK)
    after = after.removeprefix(BLANK)
    return b"".join([before, mark, _checksum(path, before, after), after])


def seal_holds(content: bytes, path: Path) -> bool | None:
    """None if it has no seal: an older release wrote it, or another program, or its end is lost."""
    footer = max(0, len(content) - 8 - int.from_bytes(content[-8:-4], "little"))
    if (start := content.rfind(MARK, footer)) < 0:
        return None
    view, stop = memoryview(content), start + len(MARK) + len(BLANK)
    return view[stop - len(BLANK) : stop] == _checksum(path, view[:start], view[stop:])


def _checksum(path: Path, before: bytes | memoryview, after: bytes | memoryview) -> bytes:
    crc = 0
    for part in (f"{path.parent.name}/{path.name}".encode(), before, MARK, BLANK, after):
        crc = zlib.crc32(part, crc)
    return b"%08x" % crc
