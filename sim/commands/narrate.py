"""`sim play` and `sim replay`, which tell one game move by move."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from analysis.format.errors import RunError
from analysis.format.series import Series
from analysis.shell import command
from sim import __version__
from sim.commands.shared.arguments import Assignments, File, as_assignments, option_words, set_words
from sim.commands.shared.progress import announce_compiling
from sim.core.errors import InputError
from sim.core.text.narrator import Line
from sim.run.games import GAMES
from sim.run.plan import load_plan
from sim.studies.replay.excerpt import excerpt, named_card
from sim.studies.replay.logged import LoggedGame, listing
from sim.studies.replay.saved import SavedRun
from sim.studies.replay.series import choose_series
from sim.studies.replay.session import InteractiveSession
from strategies.plugins.faults import guard_user_code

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
    _check_seat(seat, len(plan.line_up))
    if deal is None:
        deal = random.SystemRandom().randrange(RANDOM_DEALS) if seed is None else 0
    options = {"--players": players, "--seat": seat if seat > 1 else None, "--seed": seed, "--deal": deal}
    with announce_compiling(plan.game.title):
        session = InteractiveSession(plan, seat - 1, deal)
    return session, command("play", str(config), *set_words(assignments), *option_words(options))


def _check_seat(seat: int | None, seats: int) -> None:
    if seat is not None and not 1 <= seat <= seats:
        cure = f"Give a number from 1 to {seats}." if seats > 1 else "Leave it out."
        raise InputError(f"--seat: there is no seat {seat} at a table of {seats}. {cure}")


@dataclass(frozen=True)
class Replay:
    """A logged game, narrated move by move and checked against its logs."""

    title: str
    notes: list[str]
    """These name the rules and the variants that it was played with, and say if only some lines are shown."""
    changes: Sequence[str]
    lines: Sequence[Line]
    matches_logs: bool
    verdict: str
    """This says that the replay reaches the logged scores, or else how it differs and why."""


def replay(
    run: Path,
    *,
    game: int | None,
    study: str | None = None,
    rung: str | None = None,
    match: str | None = None,
    round: int | None = None,
    seat: int | None = None,
    card: str | None = None,
    allow_plugins: bool = False,
) -> Replay:
    """Narrate one game of a run's line-up, or of one of its studies, and check its scores.

    `round`, `seat` and `card` cut down the lines that are returned. The whole game is still checked.
    """
    try:
        saved = SavedRun(run)
        tell = partial(_replay, saved, choose_series(saved, study, rung, match), game, round, seat, card, allow_plugins)
        if saved.manifest.config.game in GAMES or not allow_plugins:
            return tell()
        from sim.run.execution.processes import call_as_a_worker_would

        return call_as_a_worker_would(tell)
    except RunError as error:
        raise InputError(str(error)) from None


def _replay(
    saved: SavedRun,
    series: Series,
    game: int | None,
    round: int | None,
    seat: int | None,
    card: str | None,
    allow_plugins: bool,
) -> Replay:
    logged = LoggedGame(saved, series, game, allow_plugins)
    _check_seat(seat, len(logged.strategies))
    named = None if card is None else named_card(card, saved.about, logged.components)
    with announce_compiling(logged.heuristics.game.title):
        decisions = logged.find_decisions(allow_plugins)
    changes = saved.changes()
    with guard_user_code():
        telling, settings = logged.tell(decisions), logged.settings
    source = "by playing its strategies again" if logged.needs_strategies else "from its logged moves"
    title = f"{logged.heuristics.game.title}, game {game} of {logged.series.title}"
    title += f": seed {settings.seed}, deal {logged.deal}. Told {source}."
    notes = []
    if saved.manifest.rules_version < logged.heuristics.game.rules_version:
        notes.append(f"Rules: those of Parkbench {saved.manifest.package_version}, which played this run.")
    if settings.variants:
        notes.append(f"Variants: {', '.join(settings.variants)}.")
    shown = excerpt(telling.lines, round, seat, named)
    notes += [shown.note] if shown.note else []
    if not telling.fault:
        verdict = f"Checked: the replay reaches the logged scores ({listing(logged.scores)})."
        return Replay(title, notes, changes, shown.lines, True, verdict)
    causes = "The run's tables or logs have been changed since it was played."
    if logged.needs_strategies:
        release = saved.manifest.package_version
        causes = (
            f"Either the run's files have been changed, or a strategy no longer plays as it did (the run is from "
            f"Parkbench {release}, and this is {__version__})."
        )
    verdict = f"This is NOT the logged game: {telling.fault}. {causes}"
    return Replay(title, notes, changes, shown.lines, False, verdict)
