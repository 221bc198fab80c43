"""A command's hold on its run folder, from claiming it to the report, and the cure for each way of being stopped."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from analysis.format.files import FileInUseError
from analysis.format.logs import RunError
from reports.render.text import printable
from sim.cli.interrupts import INTERRUPTS
from sim.cli.options import Caller, PlayOptions
from sim.cli.report import summarize
from sim.commands.progress import note
from sim.core.errors import InputError, PlayError
from sim.run.plan import Plan
from sim.run.storage.folder import RunFolder
from sim.run.storage.folder_lock import FULL_DISK, RunRequest, command_of, lock_folder, newest_run, resume_options
from sim.run.storage.manifest import Manifest, Study
from sim.run.storage.resume_check import check_run


class CannotSaveError(Exception):
    def __init__(self, what: str, cause: OSError) -> None:
        super().__init__(what)
        self.cause = cause


@contextmanager
def run_folder(command: str, options: PlayOptions, plan: Plan, studies: Sequence[Study]) -> Iterator[RunFolder]:
    line_up = command == "batch"
    intent = RunRequest(command, plan.config.name, partial(check_run, Manifest(plan, studies, line_up)))
    with claimed(intent, options) as path:
        folder = RunFolder(plan, path, studies, line_up)
        announce([folder])
        yield folder


@contextmanager
def claimed(intent: RunRequest, options: PlayOptions) -> Iterator[Path]:
    out = options.out or (newest_run(intent) if options.resume else None)
    with lock_folder(intent, out, options.resume) as path:
        again = printable(f"the same command with {resume_options(path)}")
        INTERRUPTS.cure = f"To go on, give {again}"
        try:
            with _as_cannot_save():
                if command_of(path):
                    note(printable(f"Resuming {path}."))
                yield path
        except CannotSaveError as error:
            is_full = error.cause.errno in (*FULL_DISK, None)
            cure = "Free some disk space" if is_full else "See that you can write there"
            reason = str(error.cause.strerror or error.cause).lower()
            raise click.ClickException(printable(f"{path}: {error} ({reason}). {cure}, and give {again}")) from None
        except FileInUseError as error:
            raise click.ClickException(printable(f"{error.advice}, and give {again}")) from None
        except RunError as error:
            raise click.ClickException(printable(str(error))) from None
        except PlayError as error:
            cure = f"If you edit the strategy, start a new run. Otherwise, give {again}"
            raise PlayError(f"{str(error).rstrip('.')}. {cure}") from None
        except KeyboardInterrupt:
            if _caller():
                note(printable(f"To go on, make the same call with out={path.as_posix()!r}, resume=True"))
            raise


def announce(folders: Iterable[RunFolder]) -> None:
    for loss in (loss for folder in folders for loss in folder.recovery.losses):
        note(printable(f"{loss} Those games will be played again."))


def finish(folder: RunFolder, options: PlayOptions, last_words: str = "") -> None:
    """The end of a command that plays."""
    folder.close()
    if caller := _caller():
        caller.take(folder.path)
        return
    if options.no_report:
        click.echo(f"Run: {folder.path}")
    else:
        summarize(folder.path)
    if last_words:
        click.echo(printable(last_words))


def _caller() -> Caller | None:
    return click.get_current_context().find_object(Caller)


@contextmanager
def _as_cannot_save() -> Iterator[None]:
    """The report takes a failure to write for bad input, which it is only for `sim report`."""
    try:
        yield
    except BrokenPipeError:  # whatever read the summary has gone
        raise
    except OSError as error:
        raise CannotSaveError("cannot save there", error) from None
    except InputError as error:
        if isinstance(error.__context__, FileInUseError):
            raise error.__context__ from None
        if isinstance(error.__context__, OSError):
            raise CannotSaveError("the games are saved, but not their results", error.__context__) from None
        raise
