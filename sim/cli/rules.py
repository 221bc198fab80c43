"""`sim rules`."""

from typing import Any

import click

from reports.render.text import printable
from sim.cli.options import config_argument, players_option, set_option


@click.command()
@config_argument
@players_option
@set_option
def rules(**options: Any) -> None:
    """List every key with its value and source, and the rulings in force.

    A line can be copied into the config's [set] section, and changed there.
    """
    from sim.commands.rules import rules

    click.echo(printable(rules(**options)))
