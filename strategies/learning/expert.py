"""The `expert` rates moves as a heuristic does, so noise, `never` and the search work with it unchanged."""

import math
from collections.abc import Callable
from typing import Annotated, Any, cast

import numpy as np
from numpy.typing import NDArray

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, Position
from sim.core.datatypes.records import I32, Array, Link, Real, Record
from strategies.contract import GameHeuristics
from strategies.expert_inputs import MAX_CANDIDATES, Inputs
from strategies.heuristic import Heuristic, Notes, Ratings, best_rated, new_heuristic
from strategies.learning.network import Activations, Network, compute_hidden, compute_logits, compute_value
from strategies.noisy import Restriction, forbid_moves

NARROWING = 0.75
"""While too many moves are within the margin, it is multiplied by this."""
SMALLEST_MARGIN = 0.01
DROPPED_POINTS = 2.0
"""A move that is no candidate is rated at least this far below the worst that is."""


class Expert(Record):
    """The expert's network and scratch space. As the `lookups` of a `Heuristic`, it goes with `rate_by_network`."""

    activations: Activations
    network: Link[Network]
    heuristic: Link[Heuristic]
    describe: Callable[[Position, Record, Record, Notes, Inputs], None]
    """Add the features of the position and of each candidate, given the tables and the heuristic's lookups and notes.

    It uses only what the mover can see. If there are candidates, the heuristic has just rated them and left its notes.
    With none, it describes the position for any seat that is made mover.
    """
    margin: Real
    """A move is a candidate if the heuristic rates it within this many points of the best."""
    logits_per_point: Real
    """The scale between the network's logits and ratings in points. It is larger for a game of small steps."""
    restriction: Restriction
    indices: Annotated[Array[I32], MAX_CANDIDATES + 1]
    """Where each candidate stands in the list of moves."""
    inputs: Inputs


@compiled
def choose_candidates(expert: Expert, position: Position, tables: Record, moves: Moves, inputs: Inputs) -> None:
    """Fill in the moves that the heuristic rates best, in the order in which they are listed."""
    heuristic, ratings = expert.heuristic, expert.heuristic.ratings
    heuristic.rate(position, tables, heuristic.lookups, moves, ratings)
    forbid_moves(expert.restriction, tables, moves, ratings)
    best, margin, count = best_rated(ratings, moves.count), expert.margin, MAX_CANDIDATES + 1
    while count > MAX_CANDIDATES and margin >= SMALLEST_MARGIN:
        count = 0
        for index in range(moves.count):
            expert.indices[min(count, MAX_CANDIDATES)] = index
            count += ratings.of[index] >= ratings.of[best] - margin
        margin *= NARROWING
    if count > MAX_CANDIDATES or not math.isfinite(ratings.of[best]):  # the first of the equal moves will do
        expert.indices[0], count = best, 1
    inputs.count, inputs.best_rating, inputs.logits_per_point = count, ratings.of[best], expert.logits_per_point
    for candidate in range(count):
        index = expert.indices[candidate]
        inputs.moves[candidate], inputs.ratings[candidate] = moves.items[index], ratings.of[index]


@compiled
def look_at(expert: Expert, position: Position, tables: Record, inputs: Inputs, activations: Activations) -> None:
    """Describe the position and its candidates, and compute the hidden layer."""
    inputs.of_position.count = 0
    for candidate in range(inputs.count):
        inputs.of_moves[candidate].count = 0
    expert.describe(position, tables, expert.heuristic.lookups, expert.heuristic.ratings.notes, inputs)
    compute_hidden(expert.network, inputs.of_position, activations)


@compiled
def rate_by_network(position: Position, tables: Record, expert: Expert, moves: Moves, ratings: Ratings) -> None:
    """Rate each listed move in points. The network is skipped where the heuristic leaves one candidate."""
    inputs, logits, lowest = expert.inputs, expert.activations.logits, math.inf
    choose_candidates(expert, position, tables, moves, inputs)
    logits[0] = 0.0
    if inputs.count > 1:
        look_at(expert, position, tables, inputs, expert.activations)
        compute_logits(expert.network, inputs, expert.activations)
    for candidate in range(inputs.count):
        lowest = min(lowest, logits[candidate])
    lowest /= expert.logits_per_point
    for index in range(moves.count):
        ratings.of[index] = lowest + min(-DROPPED_POINTS, expert.heuristic.ratings.of[index] - inputs.best_rating)
    for candidate in range(inputs.count):
        ratings.of[expert.indices[candidate]] = logits[candidate] / expert.logits_per_point


@compiled
def evaluate_by_network(position: Position, tables: Record, expert: Expert, seat: int) -> float:
    """Return a seat's expected final reward, as `Search.evaluate` does. The seat becomes the mover."""
    position.mover, expert.inputs.count = seat, 0
    look_at(expert, position, tables, expert.inputs, expert.activations)
    return compute_value(expert.network, expert.inputs, expert.activations)


def portable(lookups: Record) -> Record:
    """Round the lookups' doubles to single precision, in place, and return them.

    The shipped networks were trained on lookups that were rounded in this way.
    """

    def round_doubles(values: NDArray[Any]) -> None:
        for name in values.dtype.names or ():
            round_doubles(values[name])
        if values.dtype == np.float64:
            values[...] = values.astype(np.float32)

    round_doubles(np.frombuffer(lookups, np.dtype(type(lookups))))  # type: ignore[call-overload]
    return lookups


def new_expert(heuristics: GameHeuristics, tables: Record, lookups: Record, network: Network, never: int = 0) -> Expert:
    """Return an expert that never makes these kinds of move. Any number of them can share the lookups and network."""
    expert = Expert()
    expert.network, expert.heuristic = network, new_heuristic(heuristics, lookups)
    expert.describe, expert.margin = heuristics.expert.describe, heuristics.expert.margin(tables)
    expert.logits_per_point = heuristics.expert.logits_per_point
    expert.restriction.kinds_of, expert.restriction.never = heuristics.tuned().kinds_of, never
    return expert


def as_heuristic(expert: Expert) -> Heuristic:
    """Return the `Heuristic` record whose ratings are the expert's."""
    heuristic = Heuristic()
    heuristic.rate, heuristic.lookups = cast(Any, rate_by_network), expert
    return heuristic
