"""One rollout: down the tree, out to a checkpoint or the end of the game, and the result back up."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER, Engine
from strategies.search.memory import Search, start_rollout
from strategies.search.reward import judge_checkpoint, judge_end
from strategies.search.tree import NO_NODE, add_child, back_up, find_child, has_room, step_onto, upper_bound

RIVAL_VISITS = 256
"""Until a root move has so many visits, rivals follow their policy after it, and only the searcher's moves are nodes.

That reaches the searcher's next decisions far sooner. Rivals who optimise also answer moves that they could not see.
"""
TREE_TRUST = 0.5
"""Times `prior_rollouts`: the weight of a rating in the tree. It sees this future's cards, and a mean does not.

A node tries its n-th move after (n - 1) ** 2 times as many visits.
"""
RIVAL_TRUST = 4.0
"""Multiplies that for a rival's moves."""
EVEN_BUDGET = 64
"""With this many rollouts, an appraisal and what follows it weigh the same."""


def patience_for(rollouts: int) -> float:
    """A larger budget averages out more luck, so it can lean on what lies further ahead."""
    return rollouts / (rollouts + EVEN_BUDGET)


@compiled
def roll_out(search: Search, engine: Engine, node: int) -> None:
    """Make a root node's move in the sampled future, and play on.

    The reward mixes each appraisal on the way with the last: early ones hold less luck, and later ones less bias.
    """
    start_rollout(search)
    descend(search, engine, node)
    share = 1.0
    for passed in range(1, search.horizon + 1):
        play_on(search, engine, search.future.checkpoints + passed)
        if search.position.mover == OVER:
            judge_end(search, engine, share)
            break
        onward = share * search.patience if passed < search.horizon else 0.0
        judge_checkpoint(search, engine, share - onward)
        share = onward
    back_up(search.tree, search.rewards)


@compiled
def descend(search: Search, engine: Engine, node: int) -> None:
    """Down the tree, which ends at the first checkpoint, as far as a node that is new."""
    tree, checkpoint = search.tree, search.future.checkpoints + 1
    while node != NO_NODE:
        step_onto(tree, node)
        engine.apply(search.position, engine.tables, tree.nodes[node].move)
        if tree.nodes[node].visits == 0 or not has_room(tree):
            return
        while goes_on(search, engine, checkpoint) and is_left_to_policy(search):
            make_policy_move(search, engine)
        if search.position.mover == OVER or search.position.checkpoints == checkpoint:
            return
        node = select_child(search, engine, node)


@compiled
def is_left_to_policy(search: Search) -> bool:
    tree = search.tree
    return search.position.mover != search.future.mover and tree.nodes[tree.path[0]].visits < RIVAL_VISITS


@compiled
def play_on(search: Search, engine: Engine, checkpoint: int) -> None:
    while goes_on(search, engine, checkpoint):
        make_policy_move(search, engine)


@compiled
def make_policy_move(search: Search, engine: Engine) -> None:
    position = search.position
    policy = search.policy if position.mover == search.future.mover else search.rival_policy
    move = policy.choose(policy.memory, engine, position, search.moves, search.streams[position.mover])
    engine.apply(position, engine.tables, move)


@compiled
def goes_on(search: Search, engine: Engine, checkpoint: int) -> bool:
    """Make forced moves up to the next choice, unless that checkpoint or the end comes first."""
    position = search.position
    while position.mover != OVER and position.checkpoints < checkpoint:
        engine.list_moves(position, engine.tables, search.moves)
        if search.moves.count > 1:
            return True
        engine.apply(position, engine.tables, search.moves.items[0])
    return False


@compiled
def select_child(search: Search, engine: Engine, parent: int) -> int:
    """UCB among the legal moves tried so far, for the mover's own result; or the best-rated new one, when it is due.

    Widening slowly keeps a small search's rollouts close to good play. One of the first rollouts would otherwise be
    spent on every bad reply, and the root's moves would be judged by those.
    """
    position, moves, tree, guide = search.position, search.moves, search.tree, search.guide
    guide.rate(position, engine.tables, guide.lookups, moves, guide.ratings)
    ratings, trust = guide.ratings.of, TREE_TRUST * search.prior_rollouts
    trust *= 1.0 if position.mover == search.future.mover else RIVAL_TRUST
    best_child, best_bound, best_tried_rating, tried = NO_NODE, -math.inf, -math.inf, 0
    fresh = -1
    for index in range(moves.count):
        child = find_child(tree, parent, position.mover, moves.items[index])
        if child == NO_NODE:
            if fresh < 0 or ratings[index] > ratings[fresh]:
                fresh = index
            continue
        tried += 1
        best_tried_rating = max(best_tried_rating, ratings[index])
        bound = upper_bound(tree.nodes[child], search.exploration) + trust * ratings[index]
        if bound > best_bound:
            best_child, best_bound = child, bound
    if fresh >= 0 and (ratings[fresh] > best_tried_rating or tree.nodes[parent].visits >= trust * tried**2):
        return add_child(tree, parent, position.mover, moves.items[fresh])
    return best_child
