"""`sim report`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.text import printable
from sim.cli.options import opened, run_argument

if TYPE_CHECKING:
    from analysis.run import Run
    from analysis.topics import Tables


@dataclass
class Caller:
    """Python code that calls a command. It is handed the run, and nothing is printed."""

    run: Path | None = None


@click.command()
@run_argument
def report(run: Path) -> None:
    """Write RUN's report.html again, from its logs alone."""
    summarize(run)


def finish(path: Path, no_report: bool, last_words: str = "") -> None:
    """The end of a command that plays."""
    if caller := click.get_current_context().find_object(Caller):
        caller.run = path
        return
    if no_report:
        click.echo(f"Run: {path}")
    else:
        summarize(path)
    if last_words:
        click.echo(printable(last_words))


def save_report(run: "Run", tables: "Tables") -> Path:
    from analysis.topics import save_tables
    from reports.page import write_report

    save_tables(run, tables)
    return write_report(run, tables)


def summarize(path: Path) -> None:
    """Analyse a run, save its tables and its report, and print the summary."""
    from analysis.topics import analyze
    from reports.terminal import new_console, print_summary

    with opened(path) as run:
        tables = analyze(run)
        page = save_report(run, tables)
    print_summary(new_console(), run, tables)
    click.echo(f"\nReport: {page}")
