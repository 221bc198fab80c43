"""The weights are evolved against a mixed pool of rivals, with Hansen's CMA-ES (the `cma` package)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil, sqrt

import cma
import numpy as np

from sim.studies.training.arena import Arena, Results
from sim.studies.training.space import WeightSpace
from strategies.built_in import CASUAL_NOISE
from strategies.contract import Strategy
from strategies.heuristic import make_heuristic
from strategies.noisy import make_noisy
from strategies.search.reward import SOLO_WIN_POINTS, WIN_POINTS
from strategies.weights import Values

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
    space, rng = WeightSpace(generations[0].arena.plan.heuristics.weights_type, start), np.random.default_rng(seed)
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
        line_up[1::2] = [make_noisy(heuristics, lookups, noise, 0) for lookups, noise in rival_lookups]
        return line_up

    def reward(results: Results) -> float:
        own, others = results[:, ::2], results[:, 1::2]
        if not rivals:
            return float(own["score"].mean() + SOLO_WIN_POINTS * own["win"].mean())
        return float(own["score"].mean() + WIN_POINTS * own["win"].mean() - RIVAL_SHARE * others["score"].mean())

    return list(map(reward, arena.play(line_up_for, ((candidate, generation.deals) for candidate in candidates))))
