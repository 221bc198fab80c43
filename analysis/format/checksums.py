"""The checksum that each log file keeps in its own metadata.

Without one, a changed byte may be read as another score.
"""

import zlib
from pathlib import Path

MARK, BLANK = b"parkbench-crc32:", b"00000000"
BLANK_CHECKSUM = {"parkbench.crc32": (MARK + BLANK).decode()}
"""A log is first written with this Parquet metadata. The checksum is of that file, and then replaces the blank."""


def with_checksum(content: bytes, path: Path) -> bytes:
    """Return a Parquet file with its blank checksum filled in. It holds only for this file name and table folder."""
    before, mark, after = content.rpartition(MARK)
    after = after.removeprefix(BLANK)
    return b"".join([before, mark, _checksum(path, before, after), after])


def checksum_holds(content: bytes, path: Path) -> bool:
    """Return whether these are the very bytes that Parkbench wrote for this path."""
    footer = max(0, len(content) - 8 - int.from_bytes(content[-8:-4], "little"))
    if (start := content.rfind(MARK, footer)) < 0:
        return False
    view, stop = memoryview(content), start + len(MARK) + len(BLANK)
    return view[stop - len(BLANK) : stop] == _checksum(path, view[:start], view[stop:])


def _checksum(path: Path, before: bytes | memoryview, after: bytes | memoryview) -> bytes:
    crc = 0
    for part in (f"{path.parent.name}/{path.name}".encode(), before, MARK, BLANK, after):
        crc = zlib.crc32(part, crc)
    return b"%08x" % crc
