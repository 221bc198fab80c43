"""Whose play can support a piece of advice, and the commands that test it or settle a verdict."""

import re
from collections.abc import Mapping

from analysis.format.run import Run
from analysis.stats.precision import COIN_VARIANCE, FINEST_PRECISION, deals_for
from reports.render.formatting import command

BELOW_EXPERT = ("random", "casual", "untrained", "heuristic")


def _name_of(strategy: str) -> str:
    return re.split("[:,]", strategy)[0].strip().lower()


def is_expert(strategy: str) -> bool:
    """Return whether a strategy is `expert`, with any parameters."""
    return _name_of(strategy) == "expert"


def is_below_expert(strategy: str) -> bool:
    """Return whether a strategy is one of the built-in ones that are known to play worse than `expert`."""
    return _name_of(strategy) in BELOW_EXPERT


def more_games(precision: float, played: int) -> list[str]:
    """Return the option that asks for win rates to this precision, or as near to it as is allowed.

    A long run gets four times its games, where that is more than the finest precision would give.
    """
    if precision < FINEST_PRECISION and 4 * played > deals_for(COIN_VARIANCE, FINEST_PRECISION):
        return ["--games", str(4 * played)]
    return ["--precision", f"{100 * max(precision, FINEST_PRECISION):.2g}"]


def compare_command(run: Run, changes: Mapping[str, object], *more: str) -> str | None:
    """Return the command that plays the run's game with and without these changes, or None if there are none."""
    options = [word for key, value in changes.items() for word in ("--change", f"{key}={value}")]
    return command("compare", *run.arguments, *more, *options) if changes else None
