"""`sim analyze`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli.options import opened, run_argument
from sim.cli.report import save_report
from sim.core.errors import InputError, unknown

if TYPE_CHECKING:
    from analysis.format.run import Run
    from analysis.topics import Tables

NUMBERS = re.compile(r"[\d.,]+")


@click.command()
@run_argument
@click.argument(
    "topics", nargs=-1, metavar="[win-rates|seats|scores|cards|solo|conditions|ladder|probe|compare|sweep|suggest]..."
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
    from analysis import topics as analyses
    from analysis.format.partial import partial_notice
    from reports.terminal import new_console, print_analysis

    wanted = [topic.lower().replace("_", "-") for topic in topics]
    if bands is not None:  # a shell cuts "--bands 40, 47" at the space
        bands = " ".join([bands, *filter(NUMBERS.fullmatch, wanted)])
        wanted = [topic for topic in wanted if not NUMBERS.fullmatch(topic)]
    if (bands, spread) != (None, None):
        wanted.append("solo")
    for topic in wanted:
        if topic not in analyses.TOPICS:
            raise InputError(unknown("topic", topic, analyses.TOPICS))
    with opened(run) as logs:
        tables: Tables = {}
        for topic in dict.fromkeys(wanted or analyses.TOPICS):
            found = _solo(logs, bands, spread) if topic == "solo" else analyses.analyze(logs, [topic])
            if wanted and not found:
                cure = f"Play some with `{analyses.TOPICS[topic].command}`"
                cure += f", or give the folder of one side, in {logs.sides.path}" if logs.sides else ""
                notice = partial_notice(logs)
                cure = f"{notice} If it planned none: {cure[0].lower()}{cure[1:]}" if notice else cure
                raise InputError(f'{run}: this run has no games for "{topic}". {cure}.')
            tables |= found
        page = _save(logs, tables, [topic for topic in analyses.TOPICS if wanted and topic not in wanted])
    print_analysis(new_console(), logs, tables)
    click.echo(f"Tables: {run / 'tables'}")
    if page:
        click.echo(f"Report: {page}")


def _save(run: "Run", tables: "Tables", other_topics: list[str]) -> Path | None:
    """Save the tables. If that changes one which a report shows, write the whole report again, and return its path."""
    from analysis import topics as analyses
    from analysis.format.written import REPORT, WrittenFiles

    written, files = WrittenFiles(run.path), analyses.table_files(tables)
    if not written.holds(files) and any(name == REPORT or name.startswith("charts/") for name in written.own()):
        return save_report(run, analyses.analyze(run, other_topics) | tables)
    written.save(files)
    return None


def _solo(run: "Run", bands: str | None, spread: str | None) -> "Tables":
    from analysis.solo.bands import Bands
    from analysis.solo.tables import solo
    from analysis.solo.tally import sources
    from analysis.topics import rounded

    if not (levels := sources(run)):
        return {}
    if spread is not None and spread not in levels:
        raise InputError(f"--spread: {unknown('skill level', spread, levels)}")
    try:
        wanted = None if bands is None else Bands.read(bands, Bands.played(run.about["solo"]))
    except ValueError as error:
        raise InputError(f"--bands: {error}") from None
    return rounded(solo(run, wanted, spread))
