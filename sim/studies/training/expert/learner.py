"""A learner improves a network, one batch of self-play games at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from sim.core.compiler import native
from sim.core.compiler.vectors import WIDE_LANES
from sim.core.contract.engine import StopFlag
from sim.run.execution.pool import worker_count
from sim.run.execution.threads import map_on_threads
from sim.run.loops.self_play import SelfPlay, Settings, Trajectory, play_and_learn
from sim.run.plan import Plan
from strategies.contract import GameHeuristics
from strategies.learning.expert import new_expert, portable
from strategies.learning.network import HIDDEN, Network
from strategies.learning.network_file import DENSE_SHAPES, Numbers, aligned, arrays_of, numbers_of

POSITION_SPREAD = 0.06
GAMES_AT_A_TIME = 4
"""A thread plays this many games of one edition before it takes another."""


@dataclass(frozen=True)
class Method:
    """The settings of training. `sim.run.loops.self_play.Settings` describes those that it shares."""

    batch_games: int = 32
    learning_rate: float = 0.0005
    dense_factor: float = 0.15
    position_factor: float = 1.5
    value_steps: int = 60
    value_rate: float = 0.001
    final_rate_share: float = 0.03
    warm_up_steps: int = 20
    momentum: float = 0.9
    square_decay: float = 0.998
    epsilon: float = 1.0
    """Adam adds this to a gradient's typical size, so the rows of rare features move less."""
    weight_decay: float = 0.02
    trace_decay: float = 0.9
    value_decay: float = 0.9
    entropy_bonus: float = 0.0
    final_entropy_bonus: float = 0.0
    exploration: float = 0.05
    value_weight: float = 0.4
    win_points: float = 0.0
    heuristic_share: float = 0.2


def blank_network(heuristics: GameHeuristics, seed: int) -> Network:
    """Return a network that plays as the heuristic does, since the rows of its moves' features are 0."""
    network, luck = aligned(Network), np.random.default_rng(seed)
    arrays = arrays_of(network, heuristics)
    spreads = {
        "hidden_bias": 0.1,
        "output_bias": 0.2,
        "outputs": 0.5 / HIDDEN**0.5,
        "value_weights": 1 / WIDE_LANES**0.5,
    }
    spreads |= {name: POSITION_SPREAD for name in arrays if name.startswith("position.")}
    for name, spread in spreads.items():
        arrays[name][...] = luck.normal(0, spread, arrays[name].shape)
    return network  # type: ignore[no-any-return]


class Learner:
    """Holds a network and Adam's averages (Kingma and Ba, 2015), and takes steps of gradient descent."""

    def __init__(self, network: Network, editions: Sequence[Plan], method: Method, jobs: int | None) -> None:
        """Compile the game. A game is played in one of the editions, each as likely as another."""
        self.network, self.method, first = network, method, editions[0]
        self._play, self.stop_flag, self._settings = native(play_and_learn), StopFlag(), Settings()
        self._editions, self._seed = editions, first.config.settings.seed
        self._engines = {id(plan): plan.game.engine(plan.tables, self.stop_flag) for plan in editions}
        distinct = {id(plan): plan for plan in editions}
        self._lookups = {key: portable(plan.heuristics.lookups(plan.tables)) for key, plan in distinct.items()}
        shares = method.batch_games // GAMES_AT_A_TIME
        self._contexts = [self._new_context(first) for _ in range(worker_count(jobs, shares))]
        self._weights = self._in_use(network)
        self._gradients = [self._in_use(context.gradients) for context in self._contexts]
        self.means = [np.zeros_like(part) for part in self._weights]
        self.squares = [np.zeros_like(part) for part in self._weights]

    def _new_context(self, plan: Plan) -> SelfPlay:
        context = SelfPlay()
        context.position, context.settings, context.seed = plan.game.state_type(), self._settings, self._seed
        context.trajectory, context.gradients = aligned(Trajectory), aligned(Network)
        context.expert = new_expert(plan.heuristics, self._lookups[id(plan)], self.network)
        return context

    def _in_use(self, network: Network) -> list[Numbers]:
        """Return the stretches of a network's memory that hold the dense layers, and this game's two kinds of row."""
        arrays, record = arrays_of(network, self._editions[0].heuristics), cast(Any, network)
        rows = [
            np.frombuffer(getattr(record, f"{side}_rows"), np.float32)[
                : sum(array.size for name, array in arrays.items() if name.startswith(f"{side}."))
            ]
            for side in ("position", "move")
        ]
        return [numbers_of(network)[: sum(arrays[name].size for name in DENSE_SHAPES)], *rows]

    def step(self, number: int, steps: int, first_deal: int) -> None:
        """Play the batch that has this number, of so many in all, and update the weights."""
        method, settings, done = self.method, self._settings, number / steps
        settings.trace_decay, settings.value_decay = method.trace_decay, method.value_decay
        settings.value_weight, settings.win_points = method.value_weight, method.win_points
        settings.heuristic_share, settings.policy_weight = method.heuristic_share, float(number >= method.value_steps)
        settings.entropy_bonus = method.entropy_bonus + done * (method.final_entropy_bonus - method.entropy_bonus)
        settings.exploration = method.exploration
        first = first_deal + number * method.batch_games
        luck = np.random.default_rng([self._seed, number])
        firsts = range(first, first + method.batch_games, GAMES_AT_A_TIME)
        shares = list(zip(firsts, luck.integers(len(self._editions), size=len(firsts)), strict=True))
        threads = len(self._contexts)
        work = [(context, shares[index::threads]) for index, context in enumerate(self._contexts)]
        map_on_threads(lambda _thread, each: self._play_shares(*each), range(threads), work, self.stop_flag)
        rate = method.learning_rate * min(
            (number + 1 - method.value_steps) / method.warm_up_steps, 1, method.final_rate_share + 1.5 * (1 - done)
        )
        self._update(number + 1, rate if number >= method.value_steps else method.value_rate * min(1, (number + 1) / 5))

    def _play_shares(self, context: SelfPlay, shares: list[tuple[int, int]]) -> None:
        for first, edition in shares:
            key = id(self._editions[edition])
            context.engine, context.expert.heuristic.lookups = self._engines[key], self._lookups[key]
            self._play(context, first, GAMES_AT_A_TIME)

    def _update(self, count: int, rate: float) -> None:
        method = self.method
        gradients = zip(*self._gradients, strict=True)
        rate_now = rate * (1 - method.square_decay**count) ** 0.5 / (1 - method.momentum**count)
        for factor, weights, mean, square, (total, *others) in zip(
            (method.dense_factor, method.position_factor, 1),
            self._weights,
            self.means,
            self.squares,
            gradients,
            strict=True,
        ):
            for other in others:
                total += other
                other.fill(0)
            mean *= method.momentum
            mean += (1 - method.momentum) * total
            square *= method.square_decay
            total *= total
            total *= 1 - method.square_decay
            square += total
            np.sqrt(square, out=total)
            total += method.epsilon
            np.divide(mean, total, out=total)
            total *= rate_now * factor
            weights *= 1 - rate * method.weight_decay
            weights -= total
            total.fill(0)
