"""The search tree. A node stands for a sequence of moves from the root, in any world where they are legal."""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.maths import log
from sim.core.datatypes.records import I8, I32, Array, Real, Record

MAX_NODES = 1 << 17
"""A larger search goes on, and grows its tree no further."""
MAX_DEPTH = 64
NO_NODE = 0
"""Node 0 is the root, which is nobody's child or sibling."""


class Node(Record):
    total: Real
    """The sum of the rewards of the seat that made the move."""
    visits: I32
    availability: I32
    """How often the move was legal when its parent was reached."""
    move: I32
    first_child: I32
    sibling: I32
    seat: I8


class Tree(Record):
    size: I32
    depth: I32
    path: Annotated[Array[I32], MAX_DEPTH]
    """The nodes of the rollout in progress."""
    nodes: Annotated[Array[Node], MAX_NODES]


@compiled
def reset_tree(tree: Tree) -> None:
    tree.size = 1
    tree.nodes[0].first_child = NO_NODE


@compiled
def add_child(tree: Tree, parent: int, seat: int, move: int) -> int:
    child = tree.size
    tree.size += 1
    node = tree.nodes[child]
    node.total, node.visits, node.availability, node.move, node.seat = 0.0, 0, 1, move, seat
    node.first_child, node.sibling = NO_NODE, tree.nodes[parent].first_child
    tree.nodes[parent].first_child = child
    return child


@compiled
def find_child(tree: Tree, parent: int, seat: int, move: int) -> int:
    child = tree.nodes[parent].first_child
    while child != NO_NODE and (tree.nodes[child].move != move or tree.nodes[child].seat != seat):
        child = tree.nodes[child].sibling
    return child


@compiled
def push_path(tree: Tree, node: int) -> None:
    tree.path[tree.depth] = node
    tree.depth += 1


@compiled
def has_room(tree: Tree) -> bool:
    return tree.depth < MAX_DEPTH and tree.size < MAX_NODES


@compiled
def upper_bound(node: Node, exploration: float) -> float:
    """Return the node's UCB1 over the times that its move was legal, and count this as one of them."""
    node.availability += 1
    return node.total / node.visits + exploration * math.sqrt(log(node.availability) / node.visits)


@compiled
def backpropagate(tree: Tree, rewards: Array[Real]) -> None:
    for depth in range(tree.depth):
        node = tree.nodes[tree.path[depth]]
        node.visits += 1
        node.total += rewards[node.seat]
