"""Evolving the weights against a mixed pool, with Hansen's CMA-ES (the `cma` package)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import cma
import numpy as np
from numpy.typing import NDArray

from sim.studies.training.arena import Arena
from sim.studies.training.space import Space
from strategies.built_in import CASUAL_NOISE
from strategies.heuristic import make_heuristic
from strategies.quirks import make_quirky
from strategies.search.reward import SOLO_WIN_POINTS, WIN_POINTS
from strategies.weights import Values

POPULATION = 96
"""Divides among tables of one, two or three candidates."""
MOST_GENERATIONS = 120
FEWEST_DEALS = 8
"""For a candidate, unless the whole budget is smaller. Fewer would mostly time the setting up."""
RIVAL = 0.5
POOL = [0, 2, 2, 3, 3, 4]
STEP = 0.25
LEARNING_RATE = 0.7
"""The share of the way to the best candidates that the mean moves. Their results are mostly luck."""
PULL = 0.01
"""Points that a candidate loses per squared step from the start, which holds weights that do not matter in place."""
AVERAGED = 3
"""The result is the average over the last third of the generations."""


@dataclass(frozen=True)
class Generation:
    arena: Arena
    deals: range

    @property
    def tables(self) -> int:
        """Every other seat holds a candidate."""
        return POPULATION

    @property
    def games(self) -> int:
        return self.tables * len(self.deals) * self.arena.seats


def schedule(arenas: Sequence[Arena], games: int, first_deal: int) -> list[Generation]:
    """The arenas take turns, and no deal is used in two generations. The games are rounded up to whole generations."""
    generations: list[Generation] = []
    left, turns = games, cycle(arenas)
    while left > 0 or len(generations) < len(arenas):
        arena = next(turns)
        per_deal = Generation(arena, range(1)).games
        deals = max(-(-games // (MOST_GENERATIONS * per_deal)), min(FEWEST_DEALS, -(-games // per_deal)))
        generations.append(Generation(arena, range(first_deal, first_deal + deals)))
        first_deal, left = first_deal + deals, left - deals * per_deal
    return generations


def evolve(generations: Sequence[Generation], start: Values, seed: int) -> Iterator[Values]:
    """The best estimate so far, after each generation."""
    space, luck = Space(generations[0].arena.plan.knowledge.weights_type, start), np.random.default_rng(seed)
    options = {
        "popsize": POPULATION,
        "CMA_cmean": LEARNING_RATE,
        "CMA_diagonal": True,
        "CMA_on": 0.1,
        "AdaptSigma": False,  # under this much noise the step would only wander
        "randn": lambda *shape: luck.standard_normal(shape),
        "seed": np.nan,
        "verbose": -9,
    }
    optimiser, means = cma.CMAEvolutionStrategy(space.origin, STEP, options), []
    for generation in generations:
        points = optimiser.ask()
        latest = space.weights_at(optimiser.mean)
        rivals = [_draw_rival(generation.arena, start, latest, luck) for _ in range(generation.arena.seats // 2)]
        rewards = _rewards(generation, [space.weights_at(point) for point in points], rivals)
        strayed = np.square(np.array(points) - space.origin).sum(axis=1)
        optimiser.tell(points, (PULL * strayed - rewards).tolist())
        means.append(optimiser.mean.copy())
        yield space.weights_at(np.mean(means[-1 - len(means) // AVERAGED :], axis=0))


def _draw_rival(arena: Arena, start: Values, latest: Values, luck: np.random.Generator) -> tuple[Values, float]:
    """Weights and noise. Weights tuned against themselves alone learn to exploit each other, and not to score."""
    styles = list(arena.plan.knowledge.habits.styles.values())
    styled = styles[luck.integers(len(styles))].applied_to(start)
    pool = [(latest, 0.0), (latest, 0.0), (start, 0.0), (styled, 0.0), (latest, CASUAL_NOISE)]
    return pool[luck.choice(POOL)]


def _rewards(
    generation: Generation, candidates: list[Values], rivals: list[tuple[Values, float]]
) -> NDArray[np.float64]:
    """Each candidate's mean lead with a bonus for winning. All meet the same rivals on the same deals."""
    arena = generation.arena
    knowledge, parts = arena.plan.knowledge, arena.plan.parts
    minds = [(knowledge.mind(parts, weights), noise) for weights, noise in rivals]

    def play_table(number: int) -> NDArray[np.float64]:
        line_up = [make_heuristic(knowledge, knowledge.mind(parts, candidates[number]))] * arena.seats
        line_up[1::2] = [make_quirky(knowledge, mind, noise, 0) for mind, noise in minds]
        results = arena.play(line_up, generation.deals)
        for_wins = (SOLO_WIN_POINTS if arena.seats == 1 else WIN_POINTS) * results["win"]
        own = results["score"] + for_wins
        return own[:, ::2].mean() - (RIVAL * results["score"][:, 1::2].mean() if rivals else 0)

    return np.array(arena.each(play_table, range(POPULATION)))
