"""One rollout: down the tree, out to the next checkpoint or the end of the game, and the result back up."""

import math

from sim.core.compiler import compiled
from sim.core.engine import OVER, Engine, copy_position
from sim.core.streams import Stream
from strategies.search.memory import Search
from strategies.search.reward import judge_checkpoint, judge_end
from strategies.search.tree import MAX_DEPTH, MAX_NODES, NO_NODE, add_child, find_child, step_onto

VISITS_PER_MOVE = 6.0
"""A node tries its n-th move after (n - 1) ** 2 times this many visits."""
TREE_TRUST = 4.0
"""Multiplies the heuristic's ratings within the tree: they see this future's cards, and a node's mean does not."""


@compiled
def goes_on(search: Search, engine: Engine) -> bool:
    """Make forced moves up to the next choice, unless a checkpoint or the end comes first."""
    position = search.position
    while position.mover != OVER and position.checkpoints == search.future.checkpoints:
        engine.list_moves(position, engine.parts, search.moves)
        if search.moves.count > 1:
            return True
        engine.apply(position, engine.parts, search.moves.items[0])
    return False


@compiled
def roll_out(search: Search, engine: Engine, node: int, luck: Stream) -> None:
    """Make a root node's move in the sampled future, and play on. `luck` is copied, so all moves can share it."""
    position, moves, tree, policy = search.position, search.moves, search.tree, search.policy
    stream = Stream()
    stream.counter = luck.counter
    copy_position(position, search.future)
    tree.depth = 0
    while node != NO_NODE:
        step_onto(tree, node)
        engine.apply(position, engine.parts, tree.nodes[node].move)
        goes_deeper = tree.nodes[node].visits > 0 and tree.depth < MAX_DEPTH and tree.size < MAX_NODES
        node = select_child(search, engine, node) if goes_deeper and goes_on(search, engine) else NO_NODE
    while goes_on(search, engine):
        engine.apply(position, engine.parts, policy.choose(policy.memory, engine, position, moves, stream))

    if position.mover == OVER:
        judge_end(search, engine)
    else:
        judge_checkpoint(search, engine)
    for depth in range(tree.depth):
        visited = tree.nodes[tree.path[depth]]
        visited.visits += 1
        visited.total += search.rewards[visited.seat]


@compiled
def select_child(search: Search, engine: Engine, parent: int) -> int:
    """UCB among the legal moves tried so far, for the mover's own result; or the best-rated new one, when it is due.

    Widening slowly keeps a small search's rollouts close to good play. One of the first rollouts would otherwise be
    spent on every bad reply, and the root's moves would be judged by those.
    """
    position, moves, tree, guide = search.position, search.moves, search.tree, search.guide
    guide.rate(position, engine.parts, guide.mind, moves, guide.ratings)
    ratings = guide.ratings.of
    best_child, best_bound, best_tried_rating, tried = NO_NODE, -math.inf, -math.inf, 0
    fresh = -1
    for index in range(moves.count):
        child = find_child(tree, parent, position.mover, moves.items[index])
        if child == NO_NODE:
            if fresh < 0 or ratings[index] > ratings[fresh]:
                fresh = index
            continue
        node = tree.nodes[child]
        node.chances += 1
        tried += 1
        best_tried_rating = max(best_tried_rating, ratings[index])
        bound = node.total / node.visits + search.exploration * math.sqrt(math.log(node.chances) / node.visits)
        bound += TREE_TRUST * ratings[index]
        if bound > best_bound:
            best_child, best_bound = child, bound
    if fresh >= 0 and (ratings[fresh] > best_tried_rating or tree.nodes[parent].visits >= VISITS_PER_MOVE * tried**2):
        return add_child(tree, parent, position.mover, moves.items[fresh])
    return best_child
