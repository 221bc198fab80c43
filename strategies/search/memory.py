"""A search's settings and scratch space."""

from collections.abc import Callable
from typing import Annotated

from sim.core.engine import MAX_MOVES, MAX_SEATS, Moves, Position, Result
from sim.core.records import I32, Array, Link, Real, Record
from strategies.contract import Strategy
from strategies.heuristic import Heuristic
from strategies.search.tree import Tree


class Candidate(Record):
    """A move at the root."""

    node: I32
    prior: Real
    estimate: Real


class Search(Record):
    rollouts: I32
    exploration: Real
    policy: Link[Strategy]
    rival_policy: Link[Strategy]
    """They play the rollouts: for the seat that searches, and for the others."""
    guide: Link[Heuristic]
    """Says which moves deserve the first look."""
    appraise: Callable[[Position, Record, Record, int], float]
    """At a checkpoint, a seat's likely final score less some amount common to all, given the parts and the `mind`.

    It may change the position.
    """

    future: Link[Position]
    """One guess at the secrets."""
    position: Link[Position]
    """The rollout in progress."""
    moves: Moves
    result: Result
    scores: Annotated[Array[Real], MAX_SEATS]
    rewards: Annotated[Array[Real], MAX_SEATS]
    candidates: Annotated[Array[Candidate], MAX_MOVES]
    tree: Tree
