"""The weights are evolved against a mixed pool of rivals, with Hansen's CMA-ES (the `cma` package).

A line search then chooses how much of the change to keep.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import asinh, ceil, log, sinh, sqrt
from typing import Any

import cma
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from sim.core.datatypes.records import Record
from sim.studies.training.arena import Arena, Results
from strategies.built_in import CASUAL_NOISE
from strategies.contract import Strategy
from strategies.heuristic import make_heuristic, new_heuristic
from strategies.noisy import make_player
from strategies.search.reward import SOLO_WIN_POINTS, WIN_POINTS
from strategies.weights import LARGEST, Amount, Share, Signed, Values

SMALL_AMOUNT = 0.1
SMALL_SIGNED = 0.7
"""Below these sizes, steps stop shrinking."""
SHARE_EDGE = 0.02
FURTHEST = log(LARGEST)

SCALES: dict[Any, tuple[Callable[[float], float], Callable[[float], float]]] = {
    Amount: (lambda value: asinh(value / SMALL_AMOUNT), lambda place: abs(sinh(place)) * SMALL_AMOUNT),
    Signed: (lambda value: asinh(value / SMALL_SIGNED), lambda place: sinh(place) * SMALL_SIGNED),
    Share: (lambda value: logit(np.clip(value, SHARE_EDGE, 1 - SHARE_EDGE)) / 2, lambda place: expit(2 * place)),
}
"""Each sort of weight has a function from its value to its coordinate, and one back."""
POPULATION = 96
GAMES_PER_ROOT = 0.075
"""A candidate plays this times the square root of all the games. A longer run has more generations, and surer ones."""
STEP = 0.25
LEARNING_RATE = 0.7
"""The share of the way to the best candidates that the mean moves. Their results are mostly luck."""
PULL = 0.01
"""Points that a candidate loses per squared distance from the start, so that idle weights do not wander."""
RIVAL_SHARE = 0.5
"""A rival's point counts this much against a candidate. At 1, training learns to spoil the game for everyone."""
AVERAGED = 3
"""The result is the average over the last third of the generations."""

Rival = tuple[Values, float]
"""A rival's weights and noise."""
SHARES = (0, 0.25, 0.5, 0.75, 1)


class WeightSpace:
    """The coordinates of the weights that evolve. `origin` is the point of the starting weights.

    The optimiser sees weights as a point. No point is out of range, and a step is relative to a weight's size.
    """

    def __init__(self, kind: type[Record], start: Values) -> None:
        self.start = start
        self._scales = {name: SCALES[sort] for name, sort in kind.hints.items() if sort in SCALES}
        self.origin = np.array([to_coordinate(start[name]) for name, (to_coordinate, _) in self._scales.items()])

    def weights_at(self, point: NDArray[np.float64]) -> Values:
        """Return the weights at this point. Those that do not evolve keep their starting values."""
        places = zip(self._scales.items(), point.clip(-FURTHEST, FURTHEST), strict=True)
        return {**self.start, **{name: float(to_value(place)) for (name, (_, to_value)), place in places}}


@dataclass(frozen=True)
class Generation:
    """The game and the deals that every candidate of one generation plays."""

    arena: Arena
    deals: range

    @property
    def games(self) -> int:
        return POPULATION * len(self.deals) * self.arena.seats


def schedule(arenas: Sequence[Arena], games: int, first_deal: int) -> list[Generation]:
    """Return enough generations for this many games. The arenas take turns, and no deal is used twice."""
    generations: list[Generation] = []
    left, turns = games, cycle(arenas)
    while left > 0 or len(generations) < len(arenas):
        arena = next(turns)
        deals = ceil(GAMES_PER_ROOT * sqrt(games) / arena.seats)
        generations.append(Generation(arena, range(first_deal, first_deal + deals)))
        first_deal, left = first_deal + deals, left - generations[-1].games
    return generations


def evolve(generations: Sequence[Generation], start: Values, seed: int, known: list[list[float]]) -> Iterator[Values]:
    """Yield the best estimate after each generation. Only those that `known` lacks are played, and added to it."""
    space, rng = (
        WeightSpace(generations[0].arena.plan.heuristics.tuned().weights_type, start),
        np.random.default_rng(seed),
    )
    options = {
        "popsize": POPULATION,
        "CMA_cmean": LEARNING_RATE,
        "CMA_diagonal": True,
        "CMA_on": 0.1,  # under this much luck, the shape of the search can adapt only slowly, and its size not at all
        "AdaptSigma": False,
        "randn": lambda *shape: rng.standard_normal(shape),
        "seed": np.nan,
        "verbose": -10,
    }
    optimiser, means = cma.CMAEvolutionStrategy(space.origin, STEP, options), []
    for number, generation in enumerate(generations):
        points, latest = optimiser.ask(), space.weights_at(optimiser.mean)
        rivals = [_draw_rival(generation.arena, start, latest, rng) for _ in range(generation.arena.seats // 2)]
        if number == len(known):
            known.append(_rewards(generation, [space.weights_at(point) for point in points], rivals))
        distances = np.square(np.array(points) - space.origin).sum(axis=1)
        optimiser.tell(points, (PULL * distances - known[number]).tolist())
        means.append(optimiser.mean.copy())
        yield space.weights_at(np.mean(means[-1 - len(means) // AVERAGED :], axis=0))


def _draw_rival(arena: Arena, start: Values, latest: Values, rng: np.random.Generator) -> Rival:
    """Draw a rival from a mixed pool. Weights that meet only themselves learn to beat each other, and not to score."""
    styles = list(arena.plan.heuristics.presets.styles.values())
    styled = styles[rng.integers(len(styles))].applied_to(latest)
    pool = [(start, 0.0), (start, 0.0), (latest, 0.0), (latest, CASUAL_NOISE), (styled, 0.0)]
    return pool[int(rng.integers(len(pool)))]


def _rewards(generation: Generation, candidates: list[Values], rivals: list[Rival]) -> list[float]:
    """Return each candidate's reward. It takes every other seat, and all meet the same rivals on the same deals."""
    arena = generation.arena
    heuristics, tables = arena.plan.heuristics, arena.plan.tables
    rival_lookups = [(heuristics.lookups(tables, weights), noise) for weights, noise in rivals]

    def line_up_for(candidate: Values) -> list[Strategy]:
        line_up = [make_heuristic(heuristics, heuristics.lookups(tables, candidate))] * arena.seats
        line_up[1::2] = [
            make_player(heuristics, new_heuristic(heuristics, lookups), noise) for lookups, noise in rival_lookups
        ]
        return line_up

    def reward(results: Results) -> float:
        own, others = results[:, ::2], results[:, 1::2]
        if not rivals:
            return float(own["score"].mean() + SOLO_WIN_POINTS * own["win"].mean())
        return float(own["score"].mean() + WIN_POINTS * own["win"].mean() - RIVAL_SHARE * others["score"].mean())

    return list(map(reward, arena.play(line_up_for, ((candidate, generation.deals) for candidate in candidates))))


def line_search(deals: Sequence[tuple[Arena, range]], start: Values, evolved: Values) -> Values:
    """Return the point from `start` to `evolved` that does best against `start`, by a parabola through all results.

    Part of the evolution's change is luck. Its harm grows with the square of the share kept, and the real gain only in
    proportion, so from weights that are already good it pays to go part of the way.
    """
    kind = deals[0][0].plan.heuristics.tuned().weights_type
    space, end = WeightSpace(kind, start), WeightSpace(kind, evolved).origin
    between = [space.weights_at(space.origin + share * (end - space.origin)) for share in SHARES[1:-1]]
    points = [start, *between, evolved]
    rewards = [sum(_reward_against(arena, weights, start, some) for arena, some in deals) for weights in points]
    return points[int(np.polyval(np.polyfit(SHARES, rewards, 2), SHARES).argmax())]


def _reward_against(arena: Arena, weights: Values, rival: Values, deals: range) -> float:
    results = arena.match([weights, *[rival] * (arena.seats - 1)], deals)
    score, win = results["score"].mean(axis=0), results["win"][:, 0].mean()
    return float(score[0] + (SOLO_WIN_POINTS * win if arena.seats == 1 else WIN_POINTS * win - score[1:].mean()))
