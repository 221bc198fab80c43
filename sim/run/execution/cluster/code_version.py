"""The code that a machine runs. Two checkouts with one version number may still differ in their rules."""

import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sim import __version__

PROJECT = Path(__file__).parents[4]
DECIDES_PLAY = (
    "sim/core/**/*.py",
    "sim/games/**/*.py",
    "sim/run/**/*.py",
    "sim/studies/cards/*.py",
    "strategies/**/*.py",
    "strategies/*/data/*.toml",
)
"""These files must be the same on every machine. The game's tables need not be, since they are sent with the work."""
CURE = 'Install this checkout there, with pip install ".[cluster]", and start it again.'


class CodeVersion(NamedTuple):
    """Parkbench's version number, and a checksum of each file that decides play."""

    version: str
    checksums: dict[str, int]

    def difference_from(self, client: "CodeVersion") -> str | None:
        """Return how this differs from the client's, in words that follow a machine's name, or None.

        A file that only one of them has is a user's own, and changes nothing.
        """
        if self.version != client.version:
            return f"has Parkbench {self.version}, and this machine has {client.version}"
        for file, checksum in client.checksums.items():
            if self.checksums.get(file, checksum) != checksum:
                return f"has another Parkbench than this machine: {file} differs"
        return None


@cache
def local_version() -> CodeVersion:
    """Return this machine's version. Line endings are ignored, since Git may have changed them."""
    files = sorted(path for pattern in DECIDES_PLAY for path in PROJECT.glob(pattern) if path.name[0] != ".")
    texts = {path.relative_to(PROJECT).as_posix(): path.read_bytes().replace(b"\r\n", b"\n") for path in files}
    return CodeVersion(__version__, {file: zlib.crc32(text) for file, text in texts.items()})
