"""A goal is a count that must reach a minimum by the end, such as an Objective's."""

import math

from sim.core.compiler import compiled
from sim.core.datatypes.records import Real, Record


class Goal(Record):
    stake: Real
    """The points that depend on the goal, or 0 if the player has no such goal."""
    margin: Real
    """By how much the count is expected to clear the minimum."""
    spread: Real
    chance: Real
    """The chance of reaching the minimum, as things stand."""


@compiled
def chance(margin: float, spread: float) -> float:
    """Return a chance from an S-shaped curve, whose long tails keep a distant goal worth a little effort."""
    return 0.5 + 0.5 * margin / math.sqrt(margin * margin + spread * spread)


@compiled
def set_goal(goal: Goal, stake: float, expected: float, need: int, spread: float) -> None:
    """Set a goal's points, and its chance from the expected count and the minimum."""
    goal.stake = stake if need > 0 else 0.0
    goal.margin = expected - need + 0.5
    goal.spread = spread
    goal.chance = chance(goal.margin, spread)


@compiled
def worth_of_change(goal: Goal, change: float) -> float:
    """Return the expected points that this change to the count gains."""
    if goal.stake == 0:
        return 0.0
    return goal.stake * (chance(goal.margin + change, goal.spread) - goal.chance)


@compiled
def worth_of_one(goal: Goal) -> float:
    """Return the mean worth of one more and of one fewer."""
    return (worth_of_change(goal, 1.0) - worth_of_change(goal, -1.0)) / 2


@compiled
def expected_points(goal: Goal) -> float:
    """Return the goal's points times its chance."""
    return goal.stake * goal.chance if goal.stake > 0 else 0.0
