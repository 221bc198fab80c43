"""What the verdicts on trust share: the size of one strategy's edge over another, and a match's result in words."""

from analysis.format.run import Run
from reports.ladder.tables import gain_of, table_of
from reports.render.formatting import Row, command, counted, percent, signed, with_interval

TOPIC = "Trust"
FAR, NEAR = 0.5, 0.2
"""A strategy plays far better above the first edge, and little better below the second.

An edge runs from -1 to 1. These two mean 3 and 1.5 times the odds of a win among equals.
"""
SOLO_FAR, SOLO_NEAR = 0.25, 0.1
"""In solo, the edge is the gain in the share of Solo Objectives met."""
FEWEST_TO_SETTLE = 400
"""So many games put a win rate within 5 percentage points, which shows an edge that is not small."""


def edge(run: Run, wins: float) -> float:
    """Return a win rate's wins less losses, weighted so that an equal share gives 0 at any size of table."""
    won, lost = wins * (len(run.line_up) - 1), 1 - wins
    return (won - lost) / (won + lost)


def win_rate(run: Run, of_edge: float) -> float:
    """Return the win rate that has this edge."""
    odds = (1 + of_edge) / (1 - of_edge)
    return odds / (odds + len(run.line_up) - 1)


def longer_match(run: Run, rung: Row) -> str:
    """Return the command that plays a match again as a ladder, with enough games to be likely to settle it."""
    games = max(FEWEST_TO_SETTLE, 4 * rung["games"])
    return command("ladder", *run.arguments, rung["opponent"], rung["challenger"], "--games", str(games))


def result(run: Run, rung: Row) -> str:
    """Return a sentence on how the challenger did, with intervals."""
    if run.about.solo:
        return (
            f"On the same {counted(rung['games'], 'deal')}, {rung['challenger']} gains {gain_of(rung)} wins in 100"
            f" over {rung['opponent']}, and {with_interval(rung, 'lead', signed)} points."
        )
    return (
        f"Against {table_of(run, rung)}, {rung['challenger']} wins {with_interval(rung, 'win', percent)} of"
        f" {counted(rung['games'], 'game')}, where {percent(1 / len(run.line_up))} would be an equal share."
    )
