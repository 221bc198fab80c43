"""`sim report`, and the opening of a saved run for it and for other commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.format.errors import RunError
from analysis.format.run import Run
from sim.core.errors import InputError

if TYPE_CHECKING:
    from analysis.topics import Tables


@dataclass(frozen=True)
class Analysis:
    """A run, the tables that were computed from it, and the path of its report if that was written."""

    run: Run
    tables: "Tables"
    page: Path | None


def report(path: Path, *, playtests: Path | None = None, brief: bool = False) -> Analysis:
    """Analyse a run from its logs and any sheet of playtests, and save its tables, its charts and report.html."""
    with checked_run(path) as run:
        if brief or playtests:
            _check_is_one_version(run, "--brief" if brief else "--playtests")
        tables = (_playtest_tables(run, playtests) if playtests else {}) | all_tables(run)
        return Analysis(run, tables, save_report(run, tables, brief))


def _check_is_one_version(run: Run, option: str) -> None:
    if run.compare or run.suggest or run.head_starts:
        cure = f"Give the folder of one side, in {run.compare.path}" if run.compare else "Play one with `sim batch`"
        raise InputError(f"{run.path}: {option} is for one version of a game, and this run has several. {cure}.")


def _playtest_tables(run: Run, sheet: Path) -> "Tables":
    from analysis.playtests.tables import has_levels, playtests
    from analysis.topics import rounded
    from sim.run.sheets.scores.reading import read_scores

    if not has_levels(run):
        raise InputError(f"{run.path}: this run has no scores to compare playtests with. Play some with `sim batch`.")
    return rounded(playtests(run, read_scores(sheet, len(run.line_up))))


def all_tables(run: Run) -> "Tables":
    """Return the tables of every topic. The analysis is slow to import, and a run without a report never needs it."""
    from analysis.topics import analyze

    return analyze(run)


def save_report(run: Run, tables: "Tables", brief: bool = False) -> Path:
    """Save a run's tables, charts and page, and return the page's path. Matplotlib is imported only now."""
    from reports.page import write_report

    return write_report(run, tables, brief)


@contextmanager
def checked_run(path: Path) -> Iterator[Run]:
    """Open a run and check every log of it. In this block, trouble with its files raises InputError."""
    with as_input_error(path):
        run = Run(path)
        run.check()
        yield run


@contextmanager
def as_input_error(path: Path) -> Iterator[None]:
    """Turn any failure to read a run, or to save its results, into an InputError."""
    try:
        yield
    except RunError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        problem = f"cannot save results there ({str(error.strerror).lower()})"
        raise InputError(f"{path}: {problem}. Copy the run to where you can write.") from None
