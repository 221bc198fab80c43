"""Where machine code is kept between starts.

Numba does not notice that a function's callee has changed, nor that bounds checks were switched on. So the folder's
name is a hash of every compiled source and of that switch, and an edit simply starts a new folder.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import platformdirs

PROJECT = Path(__file__).parents[3]
COMPILED_SOURCES = (
    "sim/core/**/*.py",
    "sim/games/**/*.py",
    "sim/run/loop.py",
    "sim/studies/**/loops.py",
    "strategies/**/*.py",
)
NEVER_COMPILED = (
    "ability_*.py",
    "about.py",
    "build.py",
    "card_text.py",
    "cells.py",
    "components*.py",
    "consistency.py",
    "edits.py",
    "errors.py",
    "in_play.py",
    "rows.py",
    "telling*.py",
    "toml_file.py",
    "validation.py",
    "view*.py",
)
"""Among those, the files that check, lay out and describe the tables. Compiled code reads nothing of theirs."""
FOLDERS_KEPT = 8
PREFIX = "code-"


def compiled_sources() -> list[Path]:
    found = (path for pattern in COMPILED_SOURCES for path in sorted(PROJECT.glob(pattern)))
    return [path for path in found if not any(map(path.match, NEVER_COMPILED))]


def source_key() -> str:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {bool(numba.config.BOUNDSCHECK)} {PROJECT}".encode())
    for path in compiled_sources():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """The user's cache folder for these sources or, if that cannot be written, one that lasts for this process."""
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


def _prune_beside(current: Path) -> None:
    with suppress(OSError):  # another process may be pruning too
        others = set(current.parent.glob(f"{PREFIX}*")) - {current}
        by_last_use = sorted(others, key=lambda folder: folder.stat().st_mtime, reverse=True)
        for stale in by_last_use[FOLDERS_KEPT - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)
