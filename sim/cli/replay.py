"""`sim replay`."""

from typing import Any

import click

from sim.cli.options import run_argument

DIFFERS = 1
"""The exit code of a replay that does not match its logs."""


@click.command()
@run_argument
@click.option("--game", type=int, metavar="N", help="The game's number, as in the report and the logs.")
@click.option(
    "--study",
    type=click.Choice(["ladder", "probe", "cards"], case_sensitive=False),
    help="Take the game from this study.  [default: the line-up, or else the only study]",
)
@click.option("--rung", metavar="N", help="Take it from this rung of the ladder. In solo, a strategy names one too.")
@click.option("--match", metavar="N", help="Take it from this match of the probe.")
@click.option("--allow-plugins", is_flag=True, help="Run the plug-ins stored in a run of release 0.5.0, if needed.")
def replay(**options: Any) -> None:
    """Tell a logged game of RUN move by move, and check its scores.

    It follows the logged choices, and runs no strategy. Only a run of release 0.5.0 may need its strategies again.
    """
    from sim.cli import screen
    from sim.commands.replay import replay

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
