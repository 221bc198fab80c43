"""Prints the outcome of a command."""

from typing import TYPE_CHECKING

import click

from reports.render.text import printable

if TYPE_CHECKING:
    from sim.commands.report import Analysis
    from sim.commands.results import Results


def print_results(results: "Results") -> None:
    """Print the summary of a run that was just played or, if it has no report, its folder."""
    from sim.commands.results import summary_of

    summary = summary_of(results)
    if summary.analysis:
        print_report(summary.analysis)
    else:
        click.echo(f"Run: {summary.folder}")
    if summary.next_step:
        click.echo(printable(summary.next_step))


def print_report(analysis: "Analysis") -> None:
    """Print a run's summary and the path of its report."""
    from reports.terminal import new_console, print_summary

    print_summary(new_console(), analysis.run, analysis.tables)
    click.echo(f"\nReport: {analysis.page}")
