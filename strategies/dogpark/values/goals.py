"""A goal is a count that must reach a minimum by the end, such as an Objective's."""

import math

from sim.core.compiler import compiled
from sim.core.datatypes.records import Real, Record


class Goal(Record):
    stake: Real
    """The points that ride on it: 0 if the player has no such goal."""
    margin: Real
    """By how much the count is expected to clear the minimum."""
    spread: Real
    chance: Real
    """Of reaching it, as things stand."""


@compiled
def chance(margin: float, spread: float) -> float:
    """An S-curve from 0 to 1. Its long tails keep a distant goal worth a little effort."""
    return 0.5 + 0.5 * margin / math.sqrt(margin * margin + spread * spread)


@compiled
def aim(goal: Goal, stake: float, expected: float, need: int, spread: float) -> None:
    goal.stake = stake if need > 0 else 0.0
    goal.margin = expected - need + 0.5
    goal.spread = spread
    goal.chance = chance(goal.margin, spread)


@compiled
def worth_of_change(goal: Goal, change: float) -> float:
    if goal.stake == 0:
        return 0.0
    return goal.stake * (chance(goal.margin + change, goal.spread) - goal.chance)


@compiled
def worth_of_one(goal: Goal) -> float:
    """What one more or one less is worth, on average."""
    return (worth_of_change(goal, 1.0) - worth_of_change(goal, -1.0)) / 2


@compiled
def expected_points(goal: Goal) -> float:
    return goal.stake * goal.chance if goal.stake > 0 else 0.0
