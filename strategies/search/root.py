"""The root: sequential halving (Karnin, Koren and Somekh, 2013), with every move tried on the same sampled futures."""

from sim.core.compiler import compiled
from sim.core.engine import Engine, Moves, Position, copy_position
from sim.core.records import Record
from sim.core.streams import Stream, branch_stream
from strategies.contract import Knowledge, Strategy, strategy_of
from strategies.heuristic import new_heuristic
from strategies.search.memory import Candidate, Search
from strategies.search.rollout import roll_out
from strategies.search.tree import add_child, plant

PRIOR_ROLLOUTS = 8.0
"""The heuristic's rating of a move weighs as much as this many rollouts."""


@compiled
def choose_by_search(search: Search, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """The true position is only ever copied and resampled."""
    sample_future(search, engine, position, stream)
    list_candidates(search, engine, moves)
    left, budget, luck = moves.count, search.rollouts, Stream()
    while left > 1:
        futures = max(1, budget // (halvings(left) * left))
        budget -= futures * left
        for _ in range(futures):
            if engine.signal.stop:
                return moves.items[0]
            sample_future(search, engine, position, stream)
            branch_stream(luck, stream)
            for index in range(left):
                roll_out(search, engine, search.candidates[index].node, luck)
        rank_candidates(search, left)
        left = (left + 1) // 2
    return search.tree.nodes[search.candidates[0].node].move


@compiled
def sample_future(search: Search, engine: Engine, position: Position, stream: Stream) -> None:
    copy_position(search.future, position)
    engine.resample(search.future, engine.parts, stream)


@compiled
def list_candidates(search: Search, engine: Engine, moves: Moves) -> None:
    guide = search.guide
    guide.rate(search.future, engine.parts, guide.mind, moves, guide.ratings)
    plant(search.tree)
    for index in range(moves.count):
        search.candidates[index].node = add_child(search.tree, 0, search.future.mover, moves.items[index])
        search.candidates[index].prior = guide.ratings.of[index]


@compiled
def halvings(candidates: int) -> int:
    count = 0
    while candidates > 1:
        candidates = (candidates + 1) // 2
        count += 1
    return count


@compiled
def rank_candidates(search: Search, count: int) -> None:
    """Sort the first candidates, best first. They have all been tried on the same futures."""
    candidates, held = search.candidates, Candidate()
    for index in range(count):
        node = search.tree.nodes[candidates[index].node]
        held.node, held.prior = candidates[index].node, candidates[index].prior
        held.estimate = (node.total + PRIOR_ROLLOUTS * held.prior) / (node.visits + PRIOR_ROLLOUTS)
        place = index
        while place > 0 and candidates[place - 1].estimate < held.estimate:
            candidates[place] = candidates[place - 1]
            place -= 1
        candidates[place] = held


def make_search(knowledge: Knowledge, mind: Record, rollouts: int, exploration: float, policy: Strategy) -> Strategy:
    search = Search()
    search.rollouts, search.exploration = rollouts, exploration
    search.policy, search.guide = policy, new_heuristic(knowledge, mind)
    search.appraise = knowledge.appraise
    search.future, search.position = knowledge.game.state_type(), knowledge.game.state_type()
    return strategy_of(choose_by_search, search)
