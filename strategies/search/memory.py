"""A search's settings and scratch space."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_MOVES, MAX_SEATS, Engine, Moves, Position, Result, copy_position
from sim.core.datatypes.records import I32, I64, Array, Link, Real, Record
from sim.core.datatypes.streams import Stream, branch_stream
from strategies.contract import GameHeuristics, Strategy
from strategies.heuristic import Heuristic
from strategies.search.tree import Tree

BySeat = Annotated[Array[Real], MAX_SEATS]
Streams = Annotated[Array[Stream], MAX_SEATS]


class Candidate(Record):
    """A move at the root."""

    node: I32
    prior: Real
    estimate: Real
    latest: Real
    edge: Real
    squares: Real
    """Sums over this round of halving: of its result less the mean of all in the same future, and of that squared."""


class Search(Record):
    rollouts: I32
    exploration: Real
    horizon: I32
    """A rollout stops at the checkpoint that is so many ahead."""
    patience: Real
    """The share of a rollout's reward that comes from beyond a checkpoint that it passes."""
    prior_rollouts: Real
    """At the root, the heuristic's rating of a move weighs as much as this many."""
    policy: Link[Strategy]
    rival_policy: Link[Strategy]
    """They play the rollouts: for the seat that searches, and for the others."""
    guide: Link[Heuristic]
    """Says which moves deserve the first look."""
    evaluate: Callable[[Position, Record, Record, int], float]
    """At a checkpoint, a seat's likely result less some amount common to all, given the parts and the `mind`.

    It may change the position's mover, and nothing else.
    """

    future: Link[Position]
    luck: Streams
    """One guess at the secrets, and the draws that each seat's policy makes in it."""
    position: Link[Position]
    streams: Streams
    """The rollout in progress."""
    moves: Moves
    result: Result
    scores: BySeat
    rewards: BySeat
    candidates: Annotated[Array[Candidate], MAX_MOVES]
    held: Candidate
    tree: Tree
    rollouts_played: I64
    """In all its life, for the benchmarks."""


@compiled
def sample_future(search: Search, engine: Engine, position: Position, stream: Stream) -> None:
    copy_position(search.future, position)
    engine.resample(search.future, engine.tables, stream)
    for seat in range(position.seats):
        branch_stream(search.luck[seat], stream)


@compiled
def start_rollout(search: Search) -> None:
    copy_position(search.position, search.future)
    search.streams, search.tree.depth = search.luck, 0
    search.rollouts_played += 1
    for seat in range(search.future.seats):
        search.rewards[seat] = 0.0


def new_search(heuristics: GameHeuristics, rollouts: int, exploration: float) -> Search:
    search = Search()
    search.rollouts, search.exploration = rollouts, exploration
    search.future, search.position = heuristics.game.state_type(), heuristics.game.state_type()
    return search
