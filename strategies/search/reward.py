"""Computes each seat's reward for a rollout, in points."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, win_share
from sim.core.datatypes.records import Array, Real
from strategies.search.memory import Search

WIN_POINTS = 6.0
"""A win is worth this much on top of the lead, which alone is a far less noisy guide."""
SOLO_WIN_POINTS = 20.0
"""In solo, meeting the goal is worth this much on top of the score."""
SHORTFALL_POINTS = 2.0
"""This is lost for each unit by which a solo goal is missed, so that a near miss beats a bad one."""
BEST_RIVAL_SHARE = 0.5
"""The lead is measured against this mix of the best rival and the average one."""


@compiled
def lead_of(scores: Array[Real], seats: int, seat: int) -> float:
    """Return the seat's lead over its rivals or, in solo, its score."""
    if seats == 1:
        return scores[seat]
    best, total = -math.inf, 0.0
    for rival in range(seats):
        if rival != seat:
            best = max(best, scores[rival])
            total += scores[rival]
    return scores[seat] - (BEST_RIVAL_SHARE * best + (1 - BEST_RIVAL_SHARE) * total / (seats - 1))


@compiled
def add_final_reward(search: Search, engine: Engine, share: float) -> None:
    """Add this share of each seat's final result to its reward."""
    seats, result = search.position.seats, search.result
    engine.score(search.position, engine.tables, result)
    for seat in range(seats):
        search.scores[seat] = result.score[seat]
    for seat in range(seats):
        for_win = (SOLO_WIN_POINTS if seats == 1 else WIN_POINTS) * win_share(result, seats, seat)
        reward = lead_of(search.scores, seats, seat) + for_win - SHORTFALL_POINTS * result.shortfall
        search.rewards[seat] += share * reward


@compiled
def add_checkpoint_reward(search: Search, engine: Engine, share: float) -> None:
    """Add this share of each seat's evaluated lead to its reward."""
    seats, mover = search.position.seats, search.position.mover
    for seat in range(seats):
        search.scores[seat] = search.evaluate(search.position, engine.tables, search.heuristic.lookups, seat)
    search.position.mover = mover
    for seat in range(seats):
        search.rewards[seat] += share * lead_of(search.scores, seats, seat)
