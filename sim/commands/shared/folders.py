"""Locks a command's run folder until its report is written, and tells the user how to go on after any stop."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from analysis.format.errors import RunError
from analysis.format.files import FileInUseError
from reports.render.text import printable
from sim.commands.report import as_input_error, report
from sim.commands.results import Results, Summary
from sim.commands.shared.options import PlayOptions
from sim.commands.shared.progress import note
from sim.commands.shared.resume_hint import resume_hint_receiver
from sim.core.errors import InputError, PlayError
from sim.run.plan import Plan
from sim.run.storage.folder import RunFolder
from sim.run.storage.folder_lock import FULL_DISK, RunRequest, command_of, lock_folder, newest_run, resume_options
from sim.run.storage.manifest import RunDescription, StudyDescription
from sim.run.storage.resume_check import check_run


class EngineLimitError(Exception):
    """A number grew too large for the engine during play, so resuming would not help."""


class CannotSaveError(Exception):
    """A write to the run's folder failed. The message says how far the command had got."""

    def __init__(self, what: str, cause: OSError) -> None:
        super().__init__(what)
        self.cause = cause


@contextmanager
def run_folder(
    command: str, options: PlayOptions, plan: Plan, studies: Sequence[StudyDescription]
) -> Iterator[RunFolder]:
    """Lock and open the folder of a new or resumed run."""
    line_up = command == "batch"
    request = RunRequest(command, plan.config.name, partial(check_run, RunDescription(plan, studies, line_up)))
    with locked_folder(request, options) as path:
        folder = RunFolder(plan, path, studies, line_up)
        report_losses([folder])
        yield folder


@contextmanager
def locked_folder(request: RunRequest, options: PlayOptions) -> Iterator[Path]:
    """Lock the folder that the options choose. A failure in this block raises a PlayError that says how to go on."""
    out = options.out or (newest_run(request) if options.resume else None)
    with lock_folder(request, out, options.resume) as path:
        again = printable(f"the same command with {resume_options(path)}")
        if receiver := resume_hint_receiver.get():
            receiver(f"To go on, give {again}")
        try:
            with _as_cannot_save():
                if command_of(path):
                    note(printable(f"Resuming {path}."))
                yield path
        except CannotSaveError as error:
            is_full = error.cause.errno in (*FULL_DISK, None)
            cure = "Free some disk space" if is_full else "See that you can write there"
            reason = str(error.cause.strerror or error.cause).lower()
            raise PlayError(printable(f"{path}: {error} ({reason}). {cure}, and give {again}")) from None
        except FileInUseError as error:
            raise PlayError(printable(f"{error.advice}, and give {again}")) from None
        except (RunError, EngineLimitError) as error:
            raise PlayError(printable(str(error))) from None
        except PlayError as error:
            cure = f"If you edit your code, start a new run. Otherwise, give {again}"
            raise PlayError(f"{str(error).rstrip('.')}. {cure}") from None
        except KeyboardInterrupt:
            if not receiver:
                note(printable(f"To go on, make the same call with out={path.as_posix()!r}, resume=True"))
            raise


def write_folder(request: RunRequest, out: Path | None, no_report: bool, write: Callable[[Path], None]) -> Results:
    """Fill a new run folder without playing a game, write its report unless `no_report`, and return it."""
    with lock_folder(request, out, resume=False) as path, as_input_error(path):
        write(path)
        return Results(path, Summary(path, None if no_report else report(path)))


def report_losses(folders: Iterable[RunFolder]) -> None:
    """Tell the user of any damaged files that were found in resuming."""
    for loss in (loss for folder in folders for loss in folder.recovery.losses):
        note(printable(f"{loss} Those games will be played again."))


def finish(folder: RunFolder, options: PlayOptions, next_step: str = "") -> Results:
    """Close a run that has been played, write its report unless the options say not to, and return it."""
    folder.close()
    return Results(folder.path, Summary(folder.path, None if options.no_report else report(folder.path), next_step))


@contextmanager
def _as_cannot_save() -> Iterator[None]:
    """Turn a failed write into CannotSaveError. The report calls it bad input, which is true only of `sim report`."""
    try:
        yield
    except BrokenPipeError:  # The reader of our output has gone, which is no fault of the folder.
        raise
    except OSError as error:
        raise CannotSaveError("cannot save there", error) from None
    except InputError as error:
        if isinstance(error.__context__, FileInUseError):
            raise error.__context__ from None
        if isinstance(error.__context__, OSError):
            raise CannotSaveError("the games are saved, but not their results", error.__context__) from None
        raise
