"""`sim play`."""

from typing import Any

import click

from sim.cli.options import config_argument, players_option, seed_option, set_option

LAST_DEAL = 2**63 - 1


@click.command()
@config_argument
@click.option(
    "--seat", type=int, default=1, metavar="N", help="Be the Nth player, in that strategy's place.  [default: 1]"
)
@click.option(
    "--deal", type=click.IntRange(0, LAST_DEAL), metavar="N", help="Which deal.  [default: a new one; with --seed, 0]"
)
@seed_option
@players_option
@set_option
def play(**options: Any) -> None:
    """Take a seat yourself, against the strategies of CONFIG.

    Type a move's number or some of its words. "help" lists what else you can type.
    """
    from sim.cli.prompt import MovePrompt
    from sim.commands.play import play

    MovePrompt(*play(**options)).run()
