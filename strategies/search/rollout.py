"""Plays one rollout: down the tree, on to a checkpoint or the end of the game, and then backpropagation."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER, Engine
from strategies.search.memory import Search, start_rollout
from strategies.search.reward import add_checkpoint_reward, add_final_reward
from strategies.search.tree import NO_NODE, add_child, backpropagate, find_child, has_room, push_path, upper_bound

TREE_PRIOR_WEIGHT = 0.5
"""This times `prior_rollouts` is the weight of a rating in the tree.

A rating sees this world's cards, and a node's mean does not. A node tries its n-th move after (n - 1) ** 2 times that
many visits.
"""
RIVAL_PRIOR_FACTOR = 4.0
"""That weight is multiplied by this for a rival's moves."""
EVEN_BUDGET = 64
"""With this many rollouts, a checkpoint's evaluation and all that follows it weigh the same."""


def td_lambda_for(rollouts: int) -> float:
    """Return `Search.td_lambda` for a budget. A larger one averages out more luck, so it can look further."""
    return rollouts / (rollouts + EVEN_BUDGET)


@compiled
def roll_out(search: Search, engine: Engine, node: int) -> None:
    """Make a root node's move in the sampled world, and play on.

    The reward mixes the evaluation at each checkpoint: early ones have less variance, and later ones less bias.
    """
    start_rollout(search, engine)
    descend(search, engine, node)
    share = 1.0
    for passed in range(1, search.horizon + 1):
        play_on(search, engine, search.world.checkpoints + passed)
        if search.position.mover == OVER:
            add_final_reward(search, engine, share)
            break
        onward = share * search.td_lambda if passed < search.horizon else 0.0
        add_checkpoint_reward(search, engine, share - onward)
        share = onward
    backpropagate(search.tree, search.rewards)


@compiled
def descend(search: Search, engine: Engine, node: int) -> None:
    """Walk down the tree as far as a new node. The tree ends at the first checkpoint."""
    tree, checkpoint = search.tree, search.world.checkpoints + 1
    while node != NO_NODE:
        push_path(tree, node)
        engine.apply(search.position, engine.tables, tree.nodes[node].move)
        if tree.nodes[node].visits == 0 or not has_room(tree):
            return
        while advance_to_choice(search, engine, checkpoint) and is_left_to_policy(search):
            make_policy_move(search, engine)
        if search.position.mover == OVER or search.position.checkpoints == checkpoint:
            return
        node = select_child(search, engine, node)


@compiled
def is_left_to_policy(search: Search) -> bool:
    tree = search.tree
    return search.position.mover != search.world.mover and tree.nodes[tree.path[0]].visits < search.rival_visits


@compiled
def play_on(search: Search, engine: Engine, checkpoint: int) -> None:
    while advance_to_choice(search, engine, checkpoint):
        make_policy_move(search, engine)


@compiled
def make_policy_move(search: Search, engine: Engine) -> None:
    position = search.position
    policy = search.policy if position.mover == search.world.mover else search.rival_policy
    move = policy.choose(policy.memory, engine, position, search.moves, search.streams[position.mover])
    engine.apply(position, engine.tables, move)


@compiled
def advance_to_choice(search: Search, engine: Engine, checkpoint: int) -> bool:
    """Make forced moves, and return whether a choice comes before that checkpoint and the end of the game."""
    position = search.position
    while position.mover != OVER and position.checkpoints < checkpoint:
        engine.list_moves(position, engine.tables, search.moves)
        if search.moves.count > 1:
            return True
        engine.apply(position, engine.tables, search.moves.items[0])
    return False


@compiled
def select_child(search: Search, engine: Engine, parent: int) -> int:
    """Return the tried legal move with the best UCB for the mover or, when one is due, the best-rated new move.

    Widening slowly keeps a small search's rollouts close to good play. One of the first rollouts would otherwise be
    spent on every bad reply, and the root's moves would be judged by those.
    """
    position, moves, tree, heuristic = search.position, search.moves, search.tree, search.heuristic
    heuristic.rate(position, engine.tables, heuristic.lookups, moves, heuristic.ratings)
    ratings, prior_weight = heuristic.ratings.of, TREE_PRIOR_WEIGHT * search.prior_rollouts
    prior_weight *= 1.0 if position.mover == search.world.mover else RIVAL_PRIOR_FACTOR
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
        bound = upper_bound(tree.nodes[child], search.exploration) + prior_weight * ratings[index]
        if bound > best_bound:
            best_child, best_bound = child, bound
    if fresh >= 0 and (ratings[fresh] > best_tried_rating or tree.nodes[parent].visits >= prior_weight * tried**2):
        return add_child(tree, parent, position.mover, moves.items[fresh])
    return best_child
