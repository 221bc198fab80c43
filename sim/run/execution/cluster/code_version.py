"""Which Parkbench a machine has. Checkouts with one version number may still differ in their rules."""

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
"""Not the tables, which travel with the work."""
CURE = 'Install this checkout there, with pip install ".[cluster]", and start it again.'


class CodeVersion(NamedTuple):
    version: str
    checksums: dict[str, int]

    def difference_from(self, client: "CodeVersion") -> str | None:
        """In words that follow a machine's name. A file that only one has is a user's own, and changes nothing."""
        if self.version != client.version:
            return f"has Parkbench {self.version}, and this machine has {client.version}"
        for file, checksum in client.checksums.items():
            if self.checksums.get(file, checksum) != checksum:
                return f"has another Parkbench than this machine: {file} differs"
        return None


@cache
def local_version() -> CodeVersion:
    """Git may have changed the ends of lines."""
    files = sorted(path for pattern in DECIDES_PLAY for path in PROJECT.glob(pattern) if path.name[0] != ".")
    texts = {path.relative_to(PROJECT).as_posix(): path.read_bytes().replace(b"\r\n", b"\n") for path in files}
    return CodeVersion(__version__, {file: zlib.crc32(text) for file, text in texts.items()})
