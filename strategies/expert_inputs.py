"""How a game describes a decision to the network.

A feature is a small table of up to three counts, such as (resource, number held, rounds left). Each cell of that table
has a row of weights in the network. Describing a position or a move means listing the cells that apply to it.
"""

import math
from enum import IntEnum
from typing import Annotated, Self

from sim.core.compiler import compiled
from sim.core.datatypes.records import I16, I32, I64, Array, Real, Record

MAX_CANDIDATES = 12
"""The network compares at most this many of the moves that the heuristic rates best."""
MAX_ACTIVE = 1 << 8
"""A position or a move lists at most this many cells. Any more take the places of the first."""
UNIT = 256
"""The strength of an active cell is a whole number of these parts of 1."""
POINTS_PER_UNIT = 2.0
MOST_POINTS = 24.0
"""An amount beyond this counts as this, so that a wild card cannot drown the other features."""

# A feature's value packs its first row, and then the size and the lowest count of each axis.
ROW_BITS, SIZE_BITS, AXIS_BITS, AXES = 16, 7, 14, 3
LOWEST_COUNT = -64


class FeatureSet(IntEnum):
    """The base of a game's list of features. A member gives a range for each count, or a size for one from 0.

    A count outside its range is taken as the nearest one inside. A network file keeps its rows under the members'
    names, so give a feature a new name whenever its meaning changes.
    """

    def __new__(cls, *axes: int | range) -> Self:
        ranges = [range(axis) if isinstance(axis, int) else axis for axis in axes]
        packed = sum(math.prod(member.shape) for member in cls.__members__.values())
        for number, axis in enumerate([*ranges, range(1), range(1)][:AXES]):
            packed |= (len(axis) | axis.start - LOWEST_COUNT << SIZE_BITS) << ROW_BITS + number * AXIS_BITS
        member = int.__new__(cls, packed)
        member._value_ = packed
        return member

    @property
    def first_row(self) -> int:
        """The row of the feature's first cell."""
        return self % (1 << ROW_BITS)

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each axis, where an axis that is not used has the size 1."""
        return tuple((self >> ROW_BITS + axis * AXIS_BITS) % (1 << SIZE_BITS) for axis in range(AXES))


class Active(Record):
    """One cell that applies, with its strength."""

    row: I16
    strength: I16


class Features(Record):
    """The cells that apply to one position or one move."""

    count: I64
    """How many were added, which may be more than the list holds."""
    active: Annotated[Array[Active], MAX_ACTIVE]


class Inputs(Record):
    """One decision as the network sees it. The expert fills in the candidates, and the game the rest."""

    count: I32
    moves: Annotated[Array[I32], MAX_CANDIDATES]
    ratings: Annotated[Array[Real], MAX_CANDIDATES]
    best_rating: Real
    """These are the heuristic's ratings."""
    logits_per_point: Real
    baseline: Real
    """A rough guess at the mover's final reward, which the network's value corrects."""
    of_position: Features
    of_moves: Annotated[Array[Features], MAX_CANDIDATES]


@compiled
def index_on(feature: int, axis: int, before: int, count: int) -> int:
    """Return the index of a cell, given its index over the earlier axes and its count on this one."""
    packed = feature >> ROW_BITS + axis * AXIS_BITS & (1 << AXIS_BITS) - 1
    size, lowest = packed & (1 << SIZE_BITS) - 1, (packed >> SIZE_BITS) + LOWEST_COUNT
    return before * size + min(max(count - lowest, 0), size - 1)


@compiled
def activate(features: Features, feature: int, first: int, second: int, third: int, strength: int) -> None:
    cell = index_on(feature, 2, index_on(feature, 1, index_on(feature, 0, 0, first), second), third)
    active = features.active[features.count & MAX_ACTIVE - 1]
    active.row, active.strength = (feature & (1 << ROW_BITS) - 1) + cell, strength
    features.count += strength != 0


@compiled
def count_active(features: Features) -> int:
    """Return how many cells are in the list."""
    return min(features.count, MAX_ACTIVE)


@compiled
def add(features: Features, feature: int, first: int, second: int) -> None:
    """List the cell at two counts."""
    activate(features, feature, first, second, 0, UNIT)


@compiled
def add3(features: Features, feature: int, first: int, second: int, third: int) -> None:
    """List the cell at three counts."""
    activate(features, feature, first, second, third, UNIT)


@compiled
def add3_if(applies: bool, features: Features, feature: int, first: int, second: int, third: int) -> None:
    """List the cell at three counts if it applies. This is quicker than an `if` that is hard to predict."""
    activate(features, feature, first, second, third, applies * UNIT)


@compiled
def add_amount(features: Features, feature: int, first: int, points: float) -> None:
    """List the cell at one count, with a strength in proportion to an amount of about the size of a few points."""
    activate(
        features, feature, first, 0, 0, int(min(max(points, -MOST_POINTS), MOST_POINTS) * (UNIT / POINTS_PER_UNIT))
    )


@compiled
def add_count(features: Features, feature: int, first: int, count: int) -> None:
    """Do as `add_amount` does, for a whole number from 0, which is quicker."""
    activate(features, feature, first, 0, 0, min(count, int(MOST_POINTS)) * int(UNIT / POINTS_PER_UNIT))


@compiled
def rule_out(inputs: Inputs, candidate: int) -> None:
    """Keep the network from a move that another candidate plainly beats. It meets too few of these to learn them."""
    inputs.ratings[candidate] = -math.inf


GAP_BANDS = 10


@compiled
def gap_band(inputs: Inputs, candidate: int) -> int:
    """Return 0 for the heuristic's own choice, and up to GAP_BANDS - 1 the further below it a move is rated."""
    gap = inputs.best_rating - inputs.ratings[candidate]
    return (gap > 0) + int((GAP_BANDS - 1) * gap / (gap + 1))
