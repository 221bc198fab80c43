"""A record of the files that Parkbench wrote in a folder, so that it never replaces or removes anyone else's.

A file is ours while its content has a checksum that the record lists for its name. An edited file is the user's.
"""

import base64
import codecs
import hashlib
import json
import logging
import os
import re
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from analysis.format.files import check_closed, json_bytes, write_bytes
from analysis.format.layout import REPORT_FILE, WRITTEN_FILE

KEY = "parkbench_sha256"
REPORT_MARK = re.compile(rb"Played by Parkbench \S+, rules version \d+\.")
EMBEDDED_CHART = re.compile(rb'src="data:image/svg\+xml;base64,([^"]+)"')
PLAIN_PATH = re.compile(r"[^/\\:]+(/[^/\\:]+)*")

Checksums = dict[str, list[str]]
"""These are listed by path within the folder. A file that is being replaced has two, for its old and new content."""

_updating = threading.Lock()


class WrittenFiles:
    """Saves and removes the files that one record lists. Their names are paths within the folder, with slashes."""

    def __init__(self, folder: Path, record: str = WRITTEN_FILE) -> None:
        self._folder, self.record = folder, folder / record

    @property
    def has_record(self) -> bool:
        """Return whether the folder has a readable record."""
        return self._read() is not None

    def own(self) -> list[str]:
        """Return the names of the files that are still as Parkbench wrote them."""
        return [name for name, known in self._checksums().items() if self._checksum_of(name) in known]

    def holds(self, files: Mapping[str, bytes]) -> bool:
        """Return whether the folder has each of these files, with this very content."""
        return all(self._checksum_of(name) == _checksum(content) for name, content in files.items())

    def check_closed(self) -> None:
        """Raise FileInUseError if another program holds any of the files."""
        check_closed(self._folder / name for name in self._checksums())

    def save(self, files: Mapping[str, bytes], outdated: Iterable[str] = ()) -> None:
        """Write these files, and remove those of the outdated ones that are ours.

        Nothing changes if another program holds one of them. A user's file that is in the way gets another name.
        """
        with _updating:
            known, new = self._checksums(files), {name: [_checksum(content)] for name, content in files.items()}
            unwanted = [name for name in outdated if name not in files]
            removed = [name for name in unwanted if self._checksum_of(name) in known.get(name, ())]
            if not files and not removed:
                return
            check_closed(self._folder / name for name in (*files, *removed))
            in_the_way = [name for name in files if not self._may_replace(name, files[name], known.get(name, []))]
            for name in [*in_the_way, *([] if self.has_record else [self.record.name])]:
                self._keep_for_user(name)
            meanwhile = known | {name: sorted({*known.get(name, ()), *new[name]}) for name in new}
            self._write(meanwhile)
            for name in removed:
                self._remove(name)
            for name, content in files.items():
                write_bytes(content, self._folder / name)
            final = {name: sums for name, sums in (known | new).items() if (self._folder / name).exists()}
            if final != meanwhile:
                self._write(final)

    def remove_all(self) -> None:
        """Remove every file that is still as Parkbench wrote it."""
        self.save({}, self.own())

    def forget(self) -> None:
        """Remove the record, and leave the files."""
        if self.has_record:
            self.record.unlink()

    def _may_replace(self, name: str, content: bytes, known: list[str]) -> bool:
        """Return whether the file is ours, or has the new content already, with or without its byte order mark."""
        same = [_checksum(content), _checksum(content.removeprefix(codecs.BOM_UTF8))]
        return self._checksum_of(name) in (*known, *same)

    def _keep_for_user(self, name: str) -> None:
        if os.path.lexists(path := self._folder / name):
            kept = set_aside(path, path.parent).relative_to(self._folder).as_posix()
            logging.getLogger(__name__).warning("%s may hold work of yours, so it is kept as %s.", name, kept)

    def _remove(self, name: str) -> None:
        """Remove a file, and any folders that this leaves empty."""
        (self._folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self._folder / parent).rmdir()

    def _checksum_of(self, name: str) -> str | None:
        path = self._folder / name
        return _checksum(path.read_bytes()) if path.is_file() and not path.is_symlink() else None

    def _checksums(self, names: Iterable[str] = ()) -> Checksums:
        """Return the checksums of our files.

        A run in format 4 has no record. There the report counts as ours if it says so, as does each named chart that it
        embeds.
        """
        if (recorded := self._read()) is not None:
            return recorded
        report = self._folder / REPORT_FILE
        page = report.read_bytes() if self.record.name == WRITTEN_FILE and report.is_file() else b""
        if not REPORT_MARK.search(page):
            return {}
        embedded = set(EMBEDDED_CHART.findall(page))
        files = {name: path.read_bytes() for name in names if (path := self._folder / name).is_file()}
        charts = {name: content for name, content in files.items() if base64.b64encode(content) in embedded}
        return {name: [_checksum(content)] for name, content in (charts | {REPORT_FILE: page}).items()}

    def _read(self) -> Checksums | None:
        """Return None if there is no sound record. Names that lead out of the folder are left out."""
        try:
            listed = json.loads(self.record.read_bytes())[KEY].items()
            plain = [(name, sums) for name, sums in listed if PLAIN_PATH.fullmatch(name)]
            return {name: list(map(str, sums)) for name, sums in plain if ".." not in name.split("/")}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def _write(self, checksums: Checksums) -> None:
        if checksums:
            write_bytes(json_bytes({KEY: dict(sorted(checksums.items()))}), self.record)
        else:
            self.forget()


def set_aside(path: Path, folder: Path) -> Path:
    """Move a file into the folder, under a free name that ends in "-kept", and return its new path."""
    endings = chain(["-kept"], (f"-kept-{number}" for number in count(2)))
    paths = (folder / f"{path.stem}{ending}{path.suffix}" for ending in endings)
    folder.mkdir(parents=True, exist_ok=True)
    return path.rename(next(free for free in paths if not os.path.lexists(free)))


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
