"""`--precision` for win rates: reading the option, and playing the pilot that sizes the run."""

from math import isfinite

from analysis.stats.precision import FINEST_PRECISION
from reports.render.formatting import counted
from sim.commands.shared.arguments import as_text, is_given
from sim.commands.shared.options import PlayOptions
from sim.commands.shared.progress import announce_compiling, note, progress_bar
from sim.core.errors import InputError, PlayError
from sim.studies.pilot import Pilot

UNIT = "It is in percentage points, so --precision 1 gives a win rate such as 25% to within 24% and 26%."
COARSEST_POINTS = 50


def read_precision(value: object, options: PlayOptions) -> float | None:
    """Return the option's percentage points as a share, or None if it is left out. A sign of % may follow them."""
    if not is_given(value):
        return None
    text = as_text(value).strip()
    try:
        points = float(text.removesuffix("%"))
    except ValueError:
        points = float("nan")
    if not (isfinite(points) and 0 < points < COARSEST_POINTS):
        raise InputError(f'--precision: "{text}" is not a number above 0 and under {COARSEST_POINTS}. {UNIT}')
    if points < (finest := 100 * FINEST_PRECISION):
        meant = f"If you mean {100 * points:g} in 100, give --precision {100 * points:g}. " * (100 * points >= finest)
        raise InputError(
            f"--precision: {text} of a percentage point would take millions of games. {meant}The least is {finest:g}."
        )
    if given := [change.source for change in options.overrides() if change.key == "games"]:
        games = "--games" if "--games" in given else "--set games"
        raise InputError(f"--precision and {games} each say how many games to play. Leave one out.")
    return points / 100


def deals_by_pilot(pilot: Pilot, jobs: int | None, whose: str, rotations: int) -> int:
    """Play a pilot and return the deals that the run needs. Tell the user how many games of `rotations` that makes."""
    with announce_compiling(pilot.plans[0].game.title):
        pilot.compile()
    try:
        with progress_bar("Pilot", pilot.games) as show_progress:
            deals = pilot.deals_needed(jobs, show_progress)
    except PlayError as error:
        raise PlayError(
            f"{str(error).rstrip('.')}. That was in the pilot for --precision, so no game is saved."
        ) from None
    points = 100 * pilot.precision
    note(
        f"For win rates to within {points:g} percentage point{'s' * (points != 1)}, {whose}"
        f" {counted(deals * rotations, 'game')}, going by a pilot of {pilot.games:,}."
    )
    return deals
