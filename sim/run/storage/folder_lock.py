"""Choosing the folder that a command writes to, and keeping every other process out of it meanwhile."""

import errno
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from analysis.format import layout
from analysis.format.files import SCRATCH, FileInUseError, is_system_file
from analysis.format.manifest import RunManifest
from analysis.format.models import read_json
from analysis.format.written import WrittenFiles
from reports.render.formatting import quoted
from sim.core.errors import InputError
from sim.run.storage.resume_check import NEW_FOLDER, reading

DEFAULT_PARENT = Path("runs")
TRAIN = "train"
"""This is the one command that writes no run.json."""
FULL_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""These error numbers mean that there is no room to write."""


@dataclass(frozen=True)
class RunRequest:
    """The run that a command means to play."""

    command: str
    name: str
    """This is the name of its config."""
    check: Callable[[Path], object]
    """This raises InputError unless the same command's run in a folder can be resumed as this one."""

    @property
    def stem(self) -> str:
        """Return the start of a new folder's name."""
        return f"{TRAIN}-{self.name}" if self.command == TRAIN else self.name


def resume_options(path: Path) -> str:
    """Return the options that resume the run in this folder."""
    return f"--out {quoted(path.as_posix())} --resume"


def newest_run(request: RunRequest) -> Path:
    """Return the newest run of this config under runs/ that can be resumed, or else its newest run there."""
    runs = [path for path in DEFAULT_PARENT.glob("*") if _was_made_by(request, path)]
    runs.sort(key=_start_time, reverse=True)
    for path in runs:
        with suppress(InputError):
            request.check(path)
            return path
    if runs:
        return runs[0]
    raise InputError(
        f"--resume: {DEFAULT_PARENT.as_posix()}/ has no run that `sim {request.command}` made from this config. "
        "Name the run's folder with --out, or leave out --resume to start one."
    )


@contextmanager
def lock_folder(request: RunRequest, path: Path | None, resume: bool) -> Iterator[Path]:
    """Lock a folder and yield its path. Without a path, make a new folder under runs/.

    Raise InputError unless the folder is empty or, with `resume`, holds this very run.
    """
    with ExitStack() as stack:
        with _as_bad_input(path or DEFAULT_PARENT):
            path = path or _new_dated_folder(request.stem)
            had_lock = (path / layout.LOCK_FILE).exists()
            if had_lock and not _is_lock(path / layout.LOCK_FILE):
                raise InputError(f"{path / layout.LOCK_FILE}: this file is not Parkbench's. Move it, or {NEW_FOLDER}.")
            if not had_lock:  # or a folder that is none of ours would get one
                _check_usable(request, path, resume)
            path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_locked(path))
            if not had_lock:
                stack.callback(_remove_lock, path)
            _check_usable(request, path, resume)
            if had_lock:  # a killed process left it, and a refusal changes nothing
                stack.callback(_remove_lock, path)
            _remove_leftovers(path)
        yield path


def command_of(path: Path) -> str | None:
    """Return the command that made the run in a folder, or None if it holds no run."""
    if (path / layout.CHECKPOINT_FILE).is_file():
        return TRAIN
    if not (path / layout.MANIFEST_FILE).is_file():
        return None
    with reading(path / layout.MANIFEST_FILE):
        manifest = RunManifest.read(path / layout.MANIFEST_FILE)
        if manifest.progress.planned:
            return "batch"
        return layout.SUGGEST if layout.HEAD_STARTS in manifest.studies else manifest.studies[-1]


def is_unstarted(path: Path) -> bool:
    """Return whether a folder is empty, or has only what a run wrote before it was stopped short of its run.json."""
    if not path.is_dir():
        return not path.exists()
    started = WrittenFiles(path, layout.STARTING_FILE)
    ours = {path / name for name in (*started.own(), layout.STARTING_FILE)} if started.has_record else set()
    return all(file in ours or file.is_dir() or _is_ignored(file) or file.match(SCRATCH) for file in path.rglob("*"))


def _is_ignored(file: Path) -> bool:
    return is_system_file(file) or _is_lock(file)


def _is_lock(file: Path) -> bool:
    """Return whether this is our lock file, which is empty. Taking the lock would empty any other file."""
    return file.name == layout.LOCK_FILE and file.is_file() and not file.is_symlink() and not file.stat().st_size


def _check_usable(request: RunRequest, path: Path, resume: bool) -> None:
    taken = f"{path}: this is not an empty folder, and a run never overwrites. Give --out a new name"
    if not resume:
        if path.exists() and (not path.is_dir() or not all(map(_is_ignored, path.iterdir()))):
            raise InputError(f"{taken} or, to go on with a run that is there, {resume_options(path)}")
    elif (command := command_of(path)) is None:
        if not is_unstarted(path):
            raise InputError(f"{taken}, or that of a run: this has no {layout.MANIFEST_FILE} to resume from.")
    elif command != request.command:
        raise InputError(
            f"{path}: `sim {command}` made this run, so `sim {request.command}` cannot resume it. "
            f"Use that command, or {NEW_FOLDER}."
        )
    else:
        request.check(path)
        for record in (path / layout.WRITTEN_FILE, *path.glob(f"{layout.STUDIES_FOLDER}/*/*/{layout.WRITTEN_FILE}")):
            WrittenFiles(record.parent).check_closed()


def _remove_leftovers(path: Path) -> None:
    """Remove what a killed process left half done."""
    for file in [file for file in path.rglob(SCRATCH) if file.is_file()]:
        file.unlink(missing_ok=True)
    if not command_of(path):
        WrittenFiles(path, layout.STARTING_FILE).remove_all()


def _locked(path: Path) -> AbstractContextManager[object]:
    """Take the operating system's lock, which ends with its process however that dies."""
    import filelock

    try:
        return filelock.FileLock(path / layout.LOCK_FILE).acquire(timeout=0)
    except filelock.Timeout:
        raise InputError(
            f"{path}: another process is writing this run. Wait until it ends, or {NEW_FOLDER}. "
            f"If you stop it, go on with {resume_options(path)}"
        ) from None


def _remove_lock(path: Path) -> None:
    """Remove the lock file while it is still held. Windows forbids that, and there the release removes it."""
    with suppress(OSError):
        (path / layout.LOCK_FILE).unlink()


def _was_made_by(request: RunRequest, path: Path) -> bool:
    with suppress(InputError), reading(path):
        if command_of(path) == request.command:
            if re.fullmatch(rf"{re.escape(request.stem)}-\d{{8}}-\d{{6}}(-\d+)?", path.name):
                return True
            names = (layout.MANIFEST_FILE, layout.CHECKPOINT_FILE, f"{layout.STUDIES_FOLDER}/*/{layout.STUDY_FILE}")
            records = chain.from_iterable(map(path.glob, names))
            for record in map(read_json, records):
                if words := record.get("arguments") or record.get("command", [])[1:]:
                    return Path(words[0]).stem == request.name
    return False


def _start_time(path: Path) -> tuple[int, str]:
    """Return a key that sorts runs by their start, from files that are written only once."""
    files = [file for file in path.glob(f"{layout.COMPONENTS_FOLDER}/*.csv") if not is_system_file(file)] or [path]
    return files[0].stat().st_mtime_ns, path.name


def _new_dated_folder(name: str) -> Path:
    DEFAULT_PARENT.mkdir(exist_ok=True)
    stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
    names = chain([stem], (f"{stem}-{attempt}" for attempt in count(2)))
    while True:
        with suppress(FileExistsError):
            path = DEFAULT_PARENT / next(names)
            path.mkdir()
            return path


@contextmanager
def _as_bad_input(path: Path) -> Iterator[None]:
    try:
        yield
    except FileInUseError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        cure = "Free some disk space, or give" if error.errno in FULL_DISK else "Give"
        raise InputError(
            f"{path}: cannot write the run there ({str(error.strerror).lower()}). "
            f"{cure} --out a folder that you can write to."
        ) from None
