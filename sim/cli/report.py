"""`sim report`."""

from pathlib import Path

import click

from sim.cli.options import opened, run_argument


@click.command()
@run_argument
def report(run: Path) -> None:
    """Write RUN's report.html again, from its logs alone."""
    summarize(run)


def finish(path: Path, no_report: bool) -> None:
    """The end of a command that plays."""
    if no_report:
        click.echo(f"Run: {path}")
    else:
        summarize(path)


def summarize(path: Path) -> None:
    """Analyse a run, save its tables and its report, and print the summary."""
    from analysis.topics import analyze, save_tables
    from reports.page import write_report
    from reports.terminal import new_console, print_summary

    with opened(path) as run:
        tables = analyze(run)
        save_tables(run, tables)
        page = write_report(run, tables)
    print_summary(new_console(), run, tables)
    click.echo(f"\nReport: {page}")
