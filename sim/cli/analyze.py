"""`sim analyze`."""

from pathlib import Path

import click

from sim.cli.options import opened, run_argument
from sim.core.errors import InputError, unknown


@click.command()
@run_argument
@click.argument("topics", nargs=-1, metavar="[win-rates|seats|scores|cards|solo|conditions|ladder|probe]...")
def analyze(run: Path, topics: tuple[str, ...]) -> None:
    """Print RUN's tables and save them as CSV, from its logs alone.

    With no topic, this does all that apply.
    """
    from analysis import topics as analyses
    from reports.terminal import new_console, print_analysis

    wanted = [topic.lower().replace("_", "-") for topic in topics]
    for topic in wanted:
        if topic not in analyses.TOPICS:
            raise InputError(unknown("topic", topic, analyses.TOPICS))
    with opened(run) as logs:
        tables: analyses.Tables = {}
        for name in dict.fromkeys(wanted or analyses.TOPICS):
            found = analyses.analyze(logs, [name])
            if wanted and not found:
                command = analyses.TOPICS[name].command
                raise InputError(f'{run}: this run has no games for "{name}". Play some with `{command}`.')
            tables |= found
        analyses.save_tables(logs, tables)
    print_analysis(new_console(), logs, tables)
    click.echo(f"Tables: {run / 'tables'}")
