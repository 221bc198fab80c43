"""The compiled loop that plays the expert's training games and sums their gradients.

The method is actor-critic with generalised advantage estimation (Schulman et al., 2016). The value is the mover's own
final reward, so each seat's is judged from what that seat can see. A move's advantage is the mover's surprise in what
follows, less the mean of its rivals' surprises. So the policy plays for a lead, and its critic sees every secret.
"""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_SEATS, Engine, Moves, Position, Result, find_choice, win_share
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.maths import exp
from sim.core.datatypes.records import I8, I64, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, below, start_stream
from strategies.expert_inputs import MAX_CANDIDATES, Inputs
from strategies.heuristic import best_rated
from strategies.learning.expert import Expert, choose_candidates, look_at
from strategies.learning.gradients import OutputGradients, add_gradients
from strategies.learning.network import Activations, Network, compute_logits, compute_value
from strategies.search.reward import SHORTFALL_POINTS

MAX_STEPS = 2048
"""In a longer game, only so many decisions are learned from."""
DRAW_STEPS = 1 << 24
SOLO_WIN_POINTS = 16.0
"""In solo, meeting the goal is worth this much. More makes the player give up score to be safe."""
MOST_SURPRISE = 40.0
"""A larger surprise, in points, counts as this, so that one wild edit cannot undo the training."""


class Settings(Record):
    """The settings of the method."""

    trace_decay: Real
    """The lambda of the advantages, for each of a seat's own decisions."""
    value_decay: Real
    """The lambda of the value's targets."""
    exploration: Real
    """The weight of a log barrier, under which a move is tried in inverse proportion to the points that it loses.

    An entropy bonus cannot revive a move whose chance has fallen to nothing, and trained a weaker player.
    """
    value_weight: Real
    """The weight of the value's squared error beside the policy's loss."""
    learns_policy: Flag
    heuristic_share: Real
    """The chance that the heuristic, and not the network, plays a seat."""


class Step(Record):
    """One decision of the game in progress."""

    activations: Activations
    inputs: Inputs
    chances: Annotated[Array[Real], MAX_CANDIDATES]
    value: Real
    for_policy: Real
    for_value: Real
    """These two are the mover's discounted surprises from this step on."""
    seat: I8
    chosen: I8
    learns: Flag


class Trajectory(Record):
    steps: Annotated[Array[Step], MAX_STEPS + 1]


class SelfPlay(Record):
    """All that one thread needs to play training games. The engine and the expert change with the edition played."""

    engine: Link[Engine]
    expert: Link[Expert]
    position: Link[Position]
    trajectory: Link[Trajectory]
    gradients: Link[Network]
    settings: Settings
    seed: I64
    stream: Stream
    moves: Moves
    result: Result


class Traces(Record):
    """For each seat, while a game is read backwards: its next value, and its discounted surprises from there on."""

    value: Annotated[Array[Real], MAX_SEATS]
    for_policy: Annotated[Array[Real], MAX_SEATS]
    for_value: Annotated[Array[Real], MAX_SEATS]


@compiled
def play_and_learn(context: SelfPlay, first: int, count: int) -> None:
    """Play these deals, and add the gradients of their losses to the context's."""
    for deal in range(first, first + count):
        learn_from_game(context, play_training_game(context, deal))


@compiled
def play_training_game(context: SelfPlay, deal: int) -> int:
    """Play one game with moves drawn from the policy, and return the number of steps kept."""
    engine, position, expert, count, learners = context.engine, context.position, context.expert, 0, 0
    engine.set_up(position, engine.tables, context.seed, deal)
    start_stream(context.stream, context.seed, deal, SEAT_PURPOSES)
    for seat in range(position.seats):
        learners |= (draw(context.stream) >= context.settings.heuristic_share) * only(seat)
    learners |= (learners == 0) * only(deal % position.seats)
    while find_choice(engine, position, context.moves):
        step = context.trajectory.steps[count]
        choose_candidates(expert, position, engine.tables, context.moves, step.inputs)
        move = context.moves.items[best_rated(expert.heuristic.ratings, context.moves.count)]
        if step.inputs.count > 1:
            step.seat, step.learns = position.mover, has(learners, position.mover)
            step.inputs.count *= step.learns
            look_at(expert, position, engine.tables, step.inputs, step.activations)
            step.value = compute_value(expert.network, step.inputs, step.activations)
            if step.learns:
                compute_logits(expert.network, step.inputs, step.activations)
                move = step.inputs.moves[sample_candidate(step, draw(context.stream))]
            count = min(count + 1, MAX_STEPS)
        engine.apply(position, engine.tables, move)
    engine.score(position, engine.tables, context.result)
    return count


@compiled
def draw(stream: Stream) -> float:
    return below(stream, DRAW_STEPS) / DRAW_STEPS


@compiled
def sample_candidate(step: Step, drawn: float) -> int:
    """Fill in the softmax of the logits, and choose a candidate by it."""
    logits, highest, total = step.activations.logits, -math.inf, 0.0
    for candidate in range(step.inputs.count):
        highest = max(highest, logits[candidate])
    for candidate in range(step.inputs.count):
        step.chances[candidate] = exp(logits[candidate] - highest)
        total += step.chances[candidate]
    chosen = 0
    for candidate in range(step.inputs.count):
        step.chances[candidate] /= total
        drawn -= step.chances[candidate]
        chosen += drawn >= 0
    step.chosen = min(chosen, step.inputs.count - 1)
    return step.chosen


@compiled
def final_reward(context: SelfPlay, seat: int) -> float:
    """Return the seat's score. In solo, meeting the goal and coming close to it count too."""
    result = context.result
    for_win = SOLO_WIN_POINTS * win_share(result, 1, 0) if context.position.seats == 1 else 0.0
    return result.score[seat] + for_win - SHORTFALL_POINTS * result.shortfall


@compiled
def learn_from_game(context: SelfPlay, count: int) -> None:
    """Find the surprises, going backwards through the steps, and then add the gradients of each step."""
    settings, seats, traces = context.settings, context.position.seats, Traces()
    for seat in range(seats):
        traces.value[seat] = final_reward(context, seat)
    unseen = (count == MAX_STEPS) * (only(seats) - 1)  # in a game that was cut, each seat's last step has no surprise
    for index in range(count - 1, -1, -1):
        step = context.trajectory.steps[index]
        seat = step.seat
        surprise = 0.0 if has(unseen, seat) else traces.value[seat] - step.value
        surprise, unseen = min(max(surprise, -MOST_SURPRISE), MOST_SURPRISE), unseen & ~only(seat)
        traces.value[seat] = step.value
        step.for_policy = traces.for_policy[seat] = surprise + settings.trace_decay * traces.for_policy[seat]
        step.for_value = traces.for_value[seat] = surprise + settings.value_decay * traces.for_value[seat]
    latest = Traces().for_policy  # a rival's latest step is the one whose surprise spans the mover's move
    for index in range(count):
        step = context.trajectory.steps[index]
        latest[step.seat], total = step.for_policy, 0.0
        for seat in range(seats):
            total += latest[seat]
        if step.learns:
            learn_from_step(context, step, step.for_policy - (total - step.for_policy) / max(1, seats - 1))


@compiled
def learn_from_step(context: SelfPlay, step: Step, advantage: float) -> None:
    """Add the gradients of the policy's loss, its log barrier and the value's squared error."""
    settings, given, allowed = context.settings, OutputGradients(), 0
    for candidate in range(step.inputs.count):
        allowed += step.inputs.ratings[candidate] > -math.inf
    for candidate in range(step.inputs.count * settings.learns_policy):
        chance = step.chances[candidate]
        given.logits[candidate] = advantage * (chance - (candidate == step.chosen))
        if step.inputs.ratings[candidate] > -math.inf:  # or the barrier would pull up a move that is ruled out
            given.logits[candidate] += settings.exploration * (chance - 1 / allowed)
    given.value = -settings.value_weight * step.for_value
    add_gradients(context.expert.network, step.inputs, step.activations, given, context.gradients)
