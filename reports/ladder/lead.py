"""How far to trust the report: whether the expert still beats the heuristic, in the game that the run played."""

import re

from analysis.format.matches import HEURISTIC
from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.advice import is_expert
from reports.game_changes import changes_from_print
from reports.ladder.rungs import NEAR, SOLO_NEAR, TOPIC, edge, longer_match, result, win_rate
from reports.render.chapter import Verdict
from reports.render.formatting import Row, command

SOLO_POINTS = 1
"""In solo, a lead is small only if it is also under this many points."""


def lead_match(tables: Tables) -> Row | None:
    """Return the skill study's match against the heuristic, or else a rung of the ladder between it and an expert."""
    if rows := rows_of(tables, "skill_lead"):
        return rows[0]
    rungs = rows_of(tables, "ladder_pairs")
    return next((row for row in rungs if HEURISTIC in _sides(row) and any(map(_is_at_its_best, _sides(row)))), None)


def _is_at_its_best(strategy: str) -> bool:
    """Return whether a strategy is an expert with no noise and no forbidden moves."""
    return is_expert(strategy) and not re.search(r"[:,]\s*(noise|never)\s*=", strategy, re.IGNORECASE)


def _sides(match: Row) -> tuple[str, str]:
    return match["challenger"], match["opponent"]


def lead_verdict(run: Run, match: Row) -> Verdict:
    """Return the verdict on that match. Only a solo ladder can have the heuristic as its challenger."""
    is_reversed = match["challenger"] == HEURISTIC
    strongest, heuristic = _sides(match)[:: -1 if is_reversed else 1]

    def interval(prefix: str) -> tuple[float, float]:
        low, high = match[f"{prefix}low"], match[f"{prefix}high"]
        if low is None or high is None:
            return float("-inf"), float("inf")
        return (-high, -low) if is_reversed else (low, high)

    low, high = interval("")
    if run.about.solo:
        fewest_points, most_points = interval("lead_")
        is_ahead, is_small = low > 0 or (fewest_points > 0 and high > 0), high < SOLO_NEAR and most_points < SOLO_POINTS
        is_small = is_small or high < 0
    else:
        is_ahead, is_small = edge(run, low) > 0, edge(run, high) < NEAR
    evidence = result(run, match)
    if not is_small:
        if is_ahead:
            return Verdict(TOPIC, "sound", f"In this game, {strongest} plays better than {heuristic}", evidence)
        headline = f"Too few games to tell whether {strongest} plays better than {heuristic} in this game"
        return Verdict(TOPIC, "open", headline, evidence, longer_match(run, match))
    evidence += " So its figures may not be those of skilled play."
    train = None
    if _is_at_its_best(strongest):
        evidence += " Train it on this game, and seat the result as expert:net=FILE."
        train = command("train", *run.arguments, "--expert")
    if is_ahead:
        return Verdict(
            TOPIC, "open", f"In this game, {strongest} plays little better than {heuristic}", evidence, train
        )
    if train and changes_from_print(run):
        return Verdict(
            TOPIC, "flagged", f"The changes have cost {strongest} its lead over {heuristic}", evidence, train
        )
    return Verdict(TOPIC, "flagged", f"In this game, {strongest} has no lead over {heuristic}", evidence, train)


def lead_method(run: Run) -> str:
    """Return the paragraph on what that verdict means."""
    small = (
        f"gain fewer than {100 * SOLO_NEAR:.0f} wins in 100 and under {SOLO_POINTS} point, or to win less often"
        if run.about.solo
        else f"win under {win_rate(run, NEAR):.0%} of games against a table of the heuristic"
    )
    return (
        "The expert learned by playing, and may play worse in a game that is unlike those it learned from. So its lead"
        f" over the heuristic is measured in this very game. The lead is small if it is shown to {small}. It is lost"
        " if, besides, no lead at all is shown."
    )
