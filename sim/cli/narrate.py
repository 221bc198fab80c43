"""`sim play` and `sim replay`, which tell one game move by move."""

from typing import Any

import click

from sim.cli.options import config_argument, players_option, run_argument, seed_option, set_option

LAST_DEAL = 2**63 - 1
DIFFERS = 1
"""The exit code of a replay that does not match its logs."""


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
    from sim.commands.narrate import play

    MovePrompt(*play(**options)).run()


@click.command()
@run_argument
@click.option("--game", type=int, metavar="N", help="The game's number, as in the report and the logs.")
@click.option(
    "--study",
    type=click.Choice(["ladder", "probe", "skill", "cards"], case_sensitive=False),
    help="Take the game from this study.  [default: the line-up, or else the only study]",
)
@click.option("--rung", metavar="N", help="Take it from this rung of the ladder. In solo, a strategy names one too.")
@click.option("--match", metavar="N", help="Take it from this match of the probe, or of --study skill.")
@click.option("--round", type=int, metavar="N", help="Show only this round or season. The setup is 0.")
@click.option("--seat", type=int, metavar="N", help="Show only what concerns the Nth player.")
@click.option("--card", metavar="NAME", help="Show only what names this card, given by its id or name.")
@click.option("--allow-plugins", is_flag=True, help="Run the code that the run keeps, if the replay needs it.")
def replay(**options: Any) -> None:
    """Tell a logged game of RUN move by move, and check its scores.

    It follows the logged choices, and runs no strategy. Only a run of release 0.5.0 may need its strategies again.
    A game of your own needs its code.
    """
    from sim.cli import screen
    from sim.commands.narrate import replay

    game = replay(**options)
    screen.write(game.title, bold=True)
    for note in game.notes:
        screen.write(note)
    if game.changes:
        screen.write(f"Changes: {', '.join(game.changes)}.", hanging=2)
    if not game.matches_logs:
        screen.write("This replay differs from the logged game. Its last lines say how.", bold=True)
    screen.show(game.lines)
    click.echo()
    screen.write(game.verdict, bold=True)
    if not game.matches_logs:
        raise click.exceptions.Exit(DIFFERS)
