"""`sim analyze` and `sim report`, which read a saved run, and the summary that every command prints of one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.render.text import printable
from sim.cli.options import run_argument

if TYPE_CHECKING:
    from sim.commands.report import Analysis
    from sim.commands.results import Results

NUMBERS = re.compile(r"[\d.,]+")


@click.command()
@run_argument
@click.argument(
    "topics",
    nargs=-1,
    metavar="[win-rates|seats|scores|why|shape|usage|cards|solo|conditions|ladder|probe|compare|sweep|suggest]...",
)
@click.option(
    "--bands",
    metavar="N,N,N,N",
    help="Solo: rate the logged games by other score bands. Each number is the top score of a band, so 40,47,54,61"
    " means 40 and below, 41-47, 48-54, 55-61, and 62 or more. `sim report` goes back to the bands as played.",
)
@click.option(
    "--spread",
    metavar="STRATEGY",
    help="Solo: the skill level to give evenly filled bands for, as [set] lines.  [default: the line-up's]",
)
def analyze(run: Path, topics: tuple[str, ...], bands: str | None, spread: str | None) -> None:
    """Print RUN's tables and save them as CSV, from its logs alone.

    With no topic, this does all that apply. If a table changes, a report that is there is written again to match.
    """
    from reports.terminal import new_console, print_analysis
    from sim.commands.analyze import analyze

    if bands is not None:  # A shell cuts "--bands 40, 47" at the space, which leaves numbers among the topics.
        bands = " ".join([bands, *filter(NUMBERS.fullmatch, topics)])
        topics = tuple(topic for topic in topics if not NUMBERS.fullmatch(topic))
    analysis = analyze(run, topics, bands=bands, spread=spread)
    print_analysis(new_console(), analysis.run, analysis.tables)
    click.echo(f"Tables: {run / 'tables'}")
    if analysis.page:
        click.echo(f"Report: {analysis.page}")


@click.command()
@run_argument
@click.option(
    "--playtests",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A sheet of real scores, to compare with each skill level's. It has a row for each player or for each game.",
)
@click.option("--brief", is_flag=True, help="Also write brief.html, of about two printed pages, for a publisher.")
def report(run: Path, playtests: Path | None, brief: bool) -> None:
    """Write RUN's report.html again, without playing."""
    from analysis.format.layout import BRIEF_FILE
    from sim.commands.report import report

    print_report(report(run, playtests=playtests, brief=brief))
    if brief:
        click.echo(f"Brief report: {run / BRIEF_FILE}")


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
