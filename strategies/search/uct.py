"""The `uct` strategy is textbook information-set UCT with random rollouts. It is a baseline without a heuristic."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position, find_choice
from sim.core.datatypes.streams import Stream, below
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.search.memory import Search, new_search, sample_world, start_rollout
from strategies.search.reward import add_final_reward
from strategies.search.tree import (
    NO_NODE,
    add_child,
    backpropagate,
    find_child,
    has_room,
    push_path,
    reset_tree,
    upper_bound,
)


@compiled
def choose_by_uct(search: Search, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """Return the most visited move. A tie goes to the one with the best rewards."""
    tree = search.tree
    reset_tree(tree)
    for _ in range(search.rollouts):
        if engine.signal.stop:
            return moves.items[0]
        sample_world(search, engine, position, stream)
        simulate(search, engine, stream)
    best = child = tree.nodes[0].first_child
    while child != NO_NODE:
        if (tree.nodes[child].visits, tree.nodes[child].total) > (tree.nodes[best].visits, tree.nodes[best].total):
            best = child
        child = tree.nodes[child].sibling
    return tree.nodes[best].move


@compiled
def simulate(search: Search, engine: Engine, stream: Stream) -> None:
    position, moves, tree = search.position, search.moves, search.tree
    start_rollout(search, engine)
    node, in_tree = 0, True
    while find_choice(engine, position, moves):
        if in_tree and (node == 0 or has_room(tree)):  # the root's moves are the first nodes made
            node = select_or_add(search, node, stream)
            push_path(tree, node)
            in_tree, move = tree.nodes[node].visits > 0, tree.nodes[node].move
        else:
            in_tree, move = False, moves.items[below(stream, moves.count)]
        engine.apply(position, engine.tables, move)
    add_final_reward(search, engine, 1.0)
    backpropagate(tree, search.rewards)


@compiled
def select_or_add(search: Search, parent: int, stream: Stream) -> int:
    """Add a random untried move or, once there is none, return the child with the highest upper bound."""
    moves, tree, mover = search.moves, search.tree, search.position.mover
    best, highest, untried, fresh = NO_NODE, -math.inf, 0, 0
    for index in range(moves.count):
        child = find_child(tree, parent, mover, moves.items[index])
        if child == NO_NODE:
            untried += 1
            fresh = index if below(stream, untried) == 0 else fresh
        else:
            bound = upper_bound(tree.nodes[child], search.exploration)
            best, highest = (child, bound) if bound > highest else (best, highest)
    return add_child(tree, parent, mover, moves.items[fresh]) if untried > 0 else best


def make_uct(heuristics: GameHeuristics, rollouts: int, exploration: float) -> Strategy:
    """Return the UCT strategy."""
    return strategy_of(choose_by_uct, new_search(heuristics, rollouts, exploration))
