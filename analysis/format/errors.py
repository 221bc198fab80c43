"""The error for a run folder that cannot be used, and the cures that its messages offer."""

import os
from pathlib import Path

from analysis.format.layout import MANIFEST_FILE, STUDIES_FOLDER
from analysis.shell import quoted

CURE = "Restore it, or play the run again."
RESUME = "run the same command again with --out {run} --resume"


class RunError(Exception):
    """A run folder cannot be used. The message names the file and the cure."""


def fault_of(path: Path) -> str:
    """Return the sentence that names a file as damaged or missing."""
    return f"{path}: this file is {'damaged' if os.path.lexists(path) else 'missing'}."


def damaged(path: Path) -> RunError:
    """Return the error for a damaged or missing file, with its cure."""
    return RunError(f"{fault_of(path)} {log_cure(path) if path.suffix == '.parquet' else CURE}")


def log_cure(place: Path) -> str:
    """Return the sentence that says how to get a lost log back."""
    return f"Restore it, or {resume_words(place)}."


def resume_words(place: Path) -> str:
    """Return how to resume the run that holds this path. A side of a comparison is resumed with the whole."""
    run = next((each for each in (place, *place.parents) if (each / MANIFEST_FILE).is_file()), place)
    if run.parent.parent.name == STUDIES_FOLDER:
        run = run.parents[2]
    return RESUME.format(run=quoted(run))


def check_is_run(path: Path) -> None:
    """Raise RunError unless the folder has a run.json."""
    if not (path / MANIFEST_FILE).is_file():
        raise RunError(f"{path}: this is not a run, as it has no run.json. Give a folder that `sim batch` wrote.")
