"""`sim analyze`."""

from pathlib import Path

import click

from sim.cli.options import opened, run_argument
from sim.core.errors import InputError, unknown


@click.command()
@run_argument
@click.argument("topics", nargs=-1, metavar="[win-rates|seats|scores|cards|solo|ladder]...")
def analyze(run: Path, topics: tuple[str, ...]) -> None:
    """Print RUN's tables and save them as CSV, from its logs alone.

    With no topic, this does all that apply.
    """
    from analysis import topics as analyses
    from reports.contents import all_sheets
    from reports.terminal import new_console, print_heading, print_sheets

    wanted = [topic.lower().replace("_", "-") for topic in topics]
    for topic in wanted:
        if topic not in analyses.TOPICS:
            raise InputError(unknown("topic", topic, analyses.TOPICS))
    with opened(run) as logs:
        if "solo" in wanted and not logs.about["solo"]:
            raise InputError(f"{run}: this run has {len(logs.line_up)} players. For solo, play with --players 1.")
        if "ladder" in wanted and not (logs.ladder and logs.ladder.games):
            raise InputError(f"{run}: this run has no ladder games. Play some with `sim ladder`.")
        if not logs.games and (unplayed := [topic for topic in wanted if topic in analyses.OF_LINE_UP]):
            raise InputError(f'{run}: this run holds only a ladder. For "{unplayed[0]}", play with `sim batch`.')
        tables = analyses.analyze(logs, wanted or analyses.TOPICS)
        analyses.save_tables(logs, tables)
    console = new_console()
    print_heading(console, logs)
    print_sheets(console, all_sheets(logs, tables))
    click.echo(f"Tables: {run / 'tables'}")
