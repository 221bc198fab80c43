"""Keeps machine code on disk between starts.

The folder's name is a hash of every compiled source, the compiler, the processor and the switch for bounds checks, so
an edit simply starts a new folder. A file appears whole or not at all, and starts with a hash of the rest, since
damaged machine code would crash or, worse, play by other rules.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import tempfile
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
from llvmlite.binding import llvm_version_info

from sim.core.compiler.marking import BOUNDS_CHECKED
from sim.core.compiler.processor import host

PROJECT = Path(__file__).parents[3]
COMPILED_FOLDERS = (
    "sim/core/compiler",
    "sim/core/contract",
    "sim/core/datatypes",
    "sim/games/*/experiments",
    "sim/games/*/logs",
    "sim/games/*/model",
    "sim/games/*/rules",
    "sim/run/loops",
    "strategies",
)
"""Compiled code, and every constant that it reads, lies in these folders. An edit elsewhere compiles nothing again."""
FOLDERS_KEPT = 8
PREFIX = "code-"
FOLDER_NAME = re.compile(rf"{PREFIX}[0-9a-f]{{16}}")
CODE_FILES = "[!.]*.code"
CHECKSUM_BYTES = hashlib.sha256().digest_size


def compiled_sources() -> list[Path]:
    """Return every source file in the compiled folders."""
    return [path for folder in COMPILED_FOLDERS for path in sorted(PROJECT.glob(f"{folder}/**/[!.]*.py"))]


def source_key() -> str:
    """Return a hash of everything that the machine code depends on."""
    digest = hashlib.sha256(repr((sys.version, version("numba"), llvm_version_info, host(), BOUNDS_CHECKED)).encode())
    for path in compiled_sources():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """Return the cache folder for these sources or, if it cannot be written, one that lasts for this process."""
    try:
        root = Path(os.environ.get("PARKBENCH_CACHE") or platformdirs.user_cache_dir("parkbench", appauthor=False))
        folder = root / f"{PREFIX}{source_key()}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except (OSError, RuntimeError):
        temporary = tempfile.mkdtemp(prefix="parkbench-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return Path(temporary) / f"{PREFIX}{source_key()}"
    _prune_beside(folder)
    return folder


def read_code(function: Callable[..., Any]) -> bytes | None:
    """Return the code that was kept for a function, or None if it is missing or damaged."""
    return _verified_code(_path_for(function))


def _verified_code(path: Path) -> bytes | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, code = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
    return code if checksum == _checksum(path, code) else None


def keep_code(function: Callable[..., Any], code: bytes) -> None:
    """Keep a function's code. If that fails, as on a full disk, the next start compiles it again."""
    path = _path_for(function)
    partial = path.with_suffix(f".{uuid.uuid4().hex}")
    with suppress(OSError):
        try:
            path.parent.mkdir(exist_ok=True)
            partial.write_bytes(_checksum(path, code) + code)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def _path_for(function: Callable[..., Any]) -> Path:
    """Name the file with a hash of the function's own source, which may lie outside the compiled folders."""
    own = hashlib.sha256(Path(function.__globals__["__file__"]).read_bytes()).hexdigest()[:8]
    return cache_folder() / f"{function.__module__}.{function.__name__}-{own}.code"


def _prune_beside(current: Path) -> None:
    """Remove the code of all but the folders that were used last. A file is known to be ours by its checksum."""
    with suppress(OSError):  # another process may be pruning too
        named = (path for path in current.parent.iterdir() if FOLDER_NAME.fullmatch(path.name) and path != current)
        others = [folder for folder in named if not folder.is_symlink() and any(folder.glob(CODE_FILES))]
        by_last_use = sorted(others, key=lambda folder: folder.stat().st_mtime, reverse=True)
        for stale in by_last_use[FOLDERS_KEPT - 1 :]:
            verified = [file for file in stale.glob(CODE_FILES) if _verified_code(file) is not None]
            for file in verified:
                file.unlink()
            if verified and not any(stale.iterdir()):
                stale.rmdir()
