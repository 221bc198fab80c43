"""A learner improves a network, one batch of self-play games at a time."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sim.core.compiler import native
from sim.core.compiler.vectors import WIDE_LANES
from sim.core.contract.engine import StopFlag
from sim.run.execution.pool import worker_count
from sim.run.execution.threads import map_on_threads
from sim.run.loops.self_play import SelfPlay, Trajectory, play_and_learn
from sim.run.plan import Plan
from sim.studies.training.expert.adam import Adam
from strategies.contract import GameHeuristics
from strategies.learning.expert import new_expert, portable
from strategies.learning.network import HIDDEN, Network
from strategies.learning.network_file import aligned, arrays_of, layers_of

GAMES_AT_A_TIME = 2
"""A thread plays this many games of one edition before it takes another."""
STARTING_SPREADS = {
    "hidden_bias": 0.1,
    "output_bias": 0.2,
    "outputs": 0.5 / HIDDEN**0.5,
    "value_weights": 1 / WIDE_LANES**0.5,
    "position": 0.06,
}
"""The standard deviations of a new network's weights. The rows of moves start at 0."""
SHORT_TRAINING, SHORT_BATCH_SEATS = 200_000, 128
"""A training of so many seats' games has batches of so many. A longer one has larger batches, by the square root."""


@dataclass(frozen=True)
class Method:
    """The settings of a training. `sim.run.loops.self_play.Settings` describes those that it shares."""

    steps: int
    batch_games: int
    trace_decay: float
    exploration: float
    value_steps: int
    """In these first steps only the value learns, so that the policy does not follow a critic that knows nothing."""
    learning_rate: float
    rate_factors: tuple[float, float, float] = (0.08, 1.5, 1.0)
    """These multiply the learning rate of the dense layers, the position's rows and the moves' rows."""
    value_decay: float = 0.95
    value_weight: float = 0.15
    heuristic_share: float = 0.2

    @staticmethod
    def for_games(plan: Plan, games: int, from_nothing: bool) -> "Method":
        """Return the settings for a training of about this many games. A trained network takes smaller steps."""
        seats, expert = len(plan.line_up), plan.heuristics.expert
        batch_seats = SHORT_BATCH_SEATS * max(1.0, games * seats / SHORT_TRAINING) ** 0.5
        batch_games = GAMES_AT_A_TIME * round(batch_seats / seats / GAMES_AT_A_TIME)
        steps = -(-games // batch_games)
        value_steps, rate = (min(60, steps // 4), 0.002) if from_nothing else (0, 0.0004)
        return Method(steps, batch_games, expert.trace_decay, 0.3 / expert.logits_per_point, value_steps, rate)

    def rate_at(self, step: int) -> float:
        """Return the learning rate. It rises over 20 steps, holds for a third of the training, and falls to about 0."""
        since_start = step + 1 - (self.value_steps if step >= self.value_steps else 0)
        return self.learning_rate * min(since_start / 20, 1, 0.02 + 1.5 * (1 - step / self.steps))


def blank_network(heuristics: GameHeuristics, seed: int) -> Network:
    """Return a network that plays as the heuristic does, since the rows of its moves' features are 0."""
    network: Network = aligned(Network)
    luck = np.random.default_rng(seed)
    for name, array in arrays_of(network, heuristics).items():
        array[...] = luck.normal(0, STARTING_SPREADS.get(name.partition(".")[0], 0), array.shape)
    return network


class Learner:
    """Plays batches of games on every thread, and takes a step of gradient descent after each."""

    def __init__(self, network: Network, editions: Sequence[Plan], method: Method, jobs: int | None) -> None:
        """Compile the game. A game is played in one of the editions, each as likely as another."""
        self.network, self.method, first = network, method, editions[0]
        self.stop_flag, self.steps_done, self._play = StopFlag(), 0, native(play_and_learn)
        prepared = {
            key: (plan.game.engine(plan.tables), portable(plan.heuristics.lookups(plan.tables)))
            for key, plan in {id(plan): plan for plan in editions}.items()
        }
        self._editions, self._seed = [prepared[id(plan)] for plan in editions], first.config.settings.seed
        threads = worker_count(jobs, method.batch_games // GAMES_AT_A_TIME)
        self._contexts = [self._new_context(first) for _ in range(threads)]
        gradients = [layers_of(context.gradients, first.heuristics) for context in self._contexts]
        self.adam = Adam(layers_of(network, first.heuristics), gradients, method.rate_factors)

    def _new_context(self, plan: Plan) -> SelfPlay:
        context, method = SelfPlay(), self.method
        context.position, context.seed = plan.game.state_type(), self._seed
        context.trajectory, context.gradients = aligned(Trajectory), aligned(Network)
        context.expert = new_expert(plan.heuristics, plan.tables, self._editions[0][1], self.network)
        for name in ("trace_decay", "value_decay", "exploration", "value_weight", "heuristic_share"):
            setattr(context.settings, name, getattr(method, name))
        return context

    def learn(self, last_step: int, first_deal: int, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Take steps up to this number. The stop flag, or `should_pause`, ends it after the step in progress."""
        threads, goes_on = len(self._contexts), self.steps_done < last_step

        def end_step() -> None:
            nonlocal goes_on
            self.steps_done += 1
            goes_on = self.steps_done < last_step and not self.stop_flag.stop and not should_pause()

        played, updated = threading.Barrier(threads), threading.Barrier(threads, end_step)

        def work(_worker: int, thread: int) -> None:
            try:
                while goes_on:
                    self._play_share(thread, first_deal + self.steps_done * self.method.batch_games)
                    played.wait()
                    self.adam.update(self.steps_done + 1, self.method.rate_at(self.steps_done), thread)
                    updated.wait()
            except threading.BrokenBarrierError:  # another thread has failed, and will say why
                pass
            except BaseException:
                played.abort()
                updated.abort()
                raise

        map_on_threads(work, range(threads), range(threads), StopFlag())

    def _play_share(self, thread: int, first_deal: int) -> None:
        context, firsts = self._contexts[thread], range(0, self.method.batch_games, GAMES_AT_A_TIME)
        context.settings.learns_policy = self.steps_done >= self.method.value_steps
        editions = np.random.default_rng([self._seed, self.steps_done]).integers(len(self._editions), size=len(firsts))
        for share in range(thread, len(firsts), len(self._contexts)):
            context.engine, context.expert.heuristic.lookups = self._editions[editions[share]]
            self._play(context, first_deal + firsts[share], GAMES_AT_A_TIME)
