"""`sim report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli.options import opened, run_argument

if TYPE_CHECKING:
    from analysis.format.run import Run
    from analysis.topics import Tables


@click.command()
@run_argument
def report(run: Path) -> None:
    """Write RUN's report.html again, from its logs alone."""
    summarize(run)


def save_report(run: "Run", tables: "Tables") -> Path:
    from reports.page import write_report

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
