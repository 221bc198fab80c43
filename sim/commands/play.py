"""`sim play`."""

import random
from pathlib import Path

from analysis.shell import command
from sim.commands.shared.arguments import Assignments, File, as_assignments, option_words, set_words
from sim.commands.shared.progress import announce_compiling
from sim.core.errors import InputError
from sim.run.plan import load_plan
from sim.studies.replay.session import InteractiveSession

RANDOM_DEALS = 1_000_000
"""A deal that nobody chose is drawn from this many, so that its number is easy to type again."""


def play(
    config: File,
    *,
    seat: int = 1,
    deal: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    set: Assignments | None = None,
) -> tuple[InteractiveSession, str]:
    """Start a game with a person in one seat, counted from 1. Return it, and the command that gives the same deal."""
    assignments = as_assignments(set)
    plan = load_plan(Path(config), assignments, seed=seed, players=players)
    if not 1 <= seat <= (seats := len(plan.line_up)):
        cure = f"Give a number from 1 to {seats}." if seats > 1 else "Leave it out."
        raise InputError(f"--seat: there is no seat {seat} at a table of {seats}. {cure}")
    if deal is None:
        deal = random.SystemRandom().randrange(RANDOM_DEALS) if seed is None else 0
    options = {"--players": players, "--seat": seat if seat > 1 else None, "--seed": seed, "--deal": deal}
    with announce_compiling(plan.game.title):
        session = InteractiveSession(plan, seat - 1, deal)
    return session, command("play", str(config), *set_words(assignments), *option_words(options))
