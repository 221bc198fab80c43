"""A search's settings and scratch space."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_MOVES, MAX_SEATS, Engine, Moves, Position, Result
from sim.core.datatypes.records import I32, I64, Array, Link, Real, Record
from sim.core.datatypes.streams import Stream, branch_stream
from strategies.contract import GameHeuristics, Strategy
from strategies.heuristic import Heuristic
from strategies.search.tree import Tree

BySeat = Annotated[Array[Real], MAX_SEATS]
Streams = Annotated[Array[Stream], MAX_SEATS]


class Candidate(Record):
    """A candidate is a move at the root, with its statistics."""

    node: I32
    prior: Real
    estimate: Real
    latest: Real
    advantage_sum: Real
    """The sum, over this round of halving, of its reward less the mean of all candidates in the same world."""
    advantage_squares: Real
    """The sum of the squares of those differences."""


class Search(Record):
    """The memory of a search strategy."""

    rollouts: I32
    exploration: Real
    horizon: I32
    """A rollout stops after this many checkpoints."""
    td_lambda: Real
    """The share of a rollout's reward that comes from beyond each checkpoint that it passes, as in TD(lambda)."""
    prior_rollouts: Real
    """At the root, the heuristic's rating of a move weighs as much as this many rollouts."""
    rival_visits: I32
    """Rivals follow their policy after a root move with fewer visits, and only the searcher's moves are nodes.

    That reaches the searcher's next decisions far sooner. Rivals who optimise also answer moves that they cannot see.
    """
    policy: Link[Strategy]
    rival_policy: Link[Strategy]
    """In rollouts, `policy` plays the seat that searches and this plays the others."""
    heuristic: Link[Heuristic]
    """Its ratings decide which moves are tried first."""
    evaluate: Callable[[Position, Record, Record, int], float]
    """Return a seat's likely result at a checkpoint, less some amount common to all seats.

    It takes the position, the packed tables, the lookups and the seat. It may change the position's mover, and nothing
    else.
    """

    world: Link[Position]
    """The sampled world, or determinization: a copy of the true position with its secrets dealt again."""
    world_streams: Streams
    """The random streams with which each seat's policy starts in that world."""
    position: Link[Position]
    streams: Streams
    """The position and the streams of the rollout in progress."""
    moves: Moves
    result: Result
    scores: BySeat
    rewards: BySeat
    candidates: Annotated[Array[Candidate], MAX_MOVES]
    swap_space: Candidate
    tree: Tree
    rollouts_played: I64
    """The number of rollouts since the search was made, which the benchmarks read."""


@compiled
def sample_world(search: Search, engine: Engine, position: Position, stream: Stream) -> None:
    """Sample a new world that agrees with all that the mover can see."""
    engine.copy(search.world, position)
    engine.resample(search.world, engine.tables, stream)
    for seat in range(position.seats):
        branch_stream(search.world_streams[seat], stream)


@compiled
def start_rollout(search: Search, engine: Engine) -> None:
    """Reset the rollout's position, streams and rewards to the start of the sampled world."""
    engine.copy(search.position, search.world)
    search.streams, search.tree.depth = search.world_streams, 0
    search.rollouts_played += 1
    for seat in range(search.world.seats):
        search.rewards[seat] = 0.0


def new_search(heuristics: GameHeuristics, rollouts: int, exploration: float) -> Search:
    """Return the memory of a search, without its policies."""
    search = Search()
    search.rollouts, search.exploration = rollouts, exploration
    search.world, search.position = heuristics.game.state_type(), heuristics.game.state_type()
    return search
