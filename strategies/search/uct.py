"""`uct`: textbook information-set UCT with random rollouts. A baseline that knows nothing of good play."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position, find_choice
from sim.core.datatypes.streams import Stream, below
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.search.memory import Search, new_search, sample_future, start_rollout
from strategies.search.reward import judge_end
from strategies.search.tree import NO_NODE, add_child, back_up, find_child, has_room, plant, step_onto, upper_bound


@compiled
def choose_by_uct(search: Search, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """The most visited move; of those, the one with the best results."""
    tree = search.tree
    plant(tree)
    for _ in range(search.rollouts):
        if engine.signal.stop:
            return moves.items[0]
        sample_future(search, engine, position, stream)
        play_out(search, engine, stream)
    best = child = tree.nodes[0].first_child
    while child != NO_NODE:
        if (tree.nodes[child].visits, tree.nodes[child].total) > (tree.nodes[best].visits, tree.nodes[best].total):
            best = child
        child = tree.nodes[child].sibling
    return tree.nodes[best].move


@compiled
def play_out(search: Search, engine: Engine, stream: Stream) -> None:
    position, moves, tree = search.position, search.moves, search.tree
    start_rollout(search)
    node, in_tree = 0, True
    while find_choice(engine, position, moves):
        if in_tree and (node == 0 or has_room(tree)):  # the root's moves are the first nodes made
            node = select_or_add(search, node, stream)
            step_onto(tree, node)
            in_tree, move = tree.nodes[node].visits > 0, tree.nodes[node].move
        else:
            in_tree, move = False, moves.items[below(stream, moves.count)]
        engine.apply(position, engine.tables, move)
    judge_end(search, engine, 1.0)
    back_up(tree, search.rewards)


@compiled
def select_or_add(search: Search, parent: int, stream: Stream) -> int:
    """Any untried move or, once there is none, the highest upper bound."""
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
    return strategy_of(choose_by_uct, new_search(heuristics, rollouts, exploration))
