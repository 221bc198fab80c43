"""A line search chooses how much of the evolution's change to keep.

Part of the change is luck. Its harm grows with the square of the share kept, and the real gain only in proportion, so
from weights that are already good it pays to go part of the way.
"""

from collections.abc import Sequence

import numpy as np

from sim.studies.training.arena import Arena
from sim.studies.training.space import WeightSpace
from strategies.search.reward import SOLO_WIN_POINTS, WIN_POINTS
from strategies.weights import Values

SHARES = (0, 0.25, 0.5, 0.75, 1)


def line_search(deals: Sequence[tuple[Arena, range]], start: Values, evolved: Values) -> Values:
    """Return the point from `start` to `evolved` that does best against `start`, by a parabola through all results."""
    kind = deals[0][0].plan.heuristics.weights_type
    space, end = WeightSpace(kind, start), WeightSpace(kind, evolved).origin
    between = [space.weights_at(space.origin + share * (end - space.origin)) for share in SHARES[1:-1]]
    points = [start, *between, evolved]
    rewards = [sum(_reward(arena, weights, start, some) for arena, some in deals) for weights in points]
    return points[int(np.polyval(np.polyfit(SHARES, rewards, 2), SHARES).argmax())]


def _reward(arena: Arena, weights: Values, rival: Values, deals: range) -> float:
    results = arena.match([weights, *[rival] * (arena.seats - 1)], deals)
    score, win = results["score"].mean(axis=0), results["win"][:, 0].mean()
    return float(score[0] + (SOLO_WIN_POINTS * win if arena.seats == 1 else WIN_POINTS * win - score[1:].mean()))
