"""`sim play`."""

import random
from pathlib import Path

import click

from sim.cli.options import config_argument, players_option, seed_option, set_option
from sim.core.errors import InputError

RANDOM_DEALS = 1_000_000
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
def play(
    config: Path, seat: int, deal: int | None, seed: int | None, players: int | None, assignments: tuple[str, ...]
) -> None:
    """Take a seat yourself, against the strategies of CONFIG.

    Type a move's number or some of its words. "help" lists what else you can type.
    """
    from reports.render.formatting import command
    from sim.cli.prompt import MovePrompt
    from sim.commands.progress import announce_compiling
    from sim.run.plan import load_plan
    from sim.studies.replay.session import InteractiveSession

    plan = load_plan(config, assignments, seed=seed, players=players)
    if not 1 <= seat <= (seats := len(plan.line_up)):
        cure = f"Give a number from 1 to {seats}." if seats > 1 else "Leave it out."
        raise InputError(f"--seat: there is no seat {seat} at a table of {seats}. {cure}")
    if deal is None:
        deal = random.SystemRandom().randrange(RANDOM_DEALS) if seed is None else 0
    options = {"--players": players, "--seat": seat if seat > 1 else None, "--seed": seed, "--deal": deal}
    words = [word for text in assignments for word in ("--set", text)]
    words += [word for name, value in options.items() if value is not None for word in (name, str(value))]
    with announce_compiling(plan.game.title):
        session = InteractiveSession(plan, seat - 1, deal)
    MovePrompt(session, command("play", str(config), *words)).run()
