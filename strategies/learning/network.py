"""The network, and its forward pass.

The position's features sum to a hidden layer. That gives the mover's expected score, and a shift and a gate for the
moves. A move's own features, plus the shift, pass through a ReLU; their dot product with the gate corrects its rating.
So one set of rows can say what a move gives, and the position what that is worth.

Only addition and multiplication are used, in a fixed order, so every machine computes the same numbers.
"""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import WIDE_LANES, F32x64, maximum, reduce_sum, to_bits
from sim.core.datatypes.bits import without_lowest
from sim.core.datatypes.records import Array, Real, Record
from strategies.expert_inputs import MAX_CANDIDATES, UNIT, Features, Inputs, count_active

BLOCKS = 2
"""The hidden layer is this many vectors wide."""
HIDDEN = BLOCKS * WIDE_LANES
MAX_POSITION_ROWS = 4096
MAX_MOVE_ROWS = 8192
VALUE_SCALE = 8.0
"""The value's output is in units of this many points."""
RULED_OUT = -100.0
"""The logit of a move that the game has ruled out."""
PRIOR_RANGE = 9.0
"""A move's logit starts as the heuristic's scaled rating, flattened so that it is never this far behind the best."""


class Outputs(Record):
    """One vector for each of the layers that follow the hidden one."""

    shift: F32x64
    gate: F32x64
    value: F32x64


class Network(Record):
    """The weights, or their gradients. It is nothing but single-precision numbers."""

    hidden_bias: Annotated[Array[F32x64], BLOCKS]
    output_bias: Outputs
    outputs: Annotated[Array[Outputs], HIDDEN]
    value_weights: F32x64
    move_rows: Annotated[Array[F32x64], MAX_MOVE_ROWS]
    position_rows: Annotated[Array[Annotated[Array[F32x64], BLOCKS]], MAX_POSITION_ROWS]


class Activations(Record):
    """What the forward pass computes for one decision."""

    hidden: Annotated[Array[F32x64], BLOCKS]
    gate: F32x64
    value_units: F32x64
    move_units: Annotated[Array[F32x64], MAX_CANDIDATES]
    logits: Annotated[Array[Real], MAX_CANDIDATES]


@compiled
def compute_hidden(network: Network, features: Features, activations: Activations) -> None:
    """Fill in the hidden layer from the position's features."""
    first = second = F32x64.splat(0.0)
    for index in range(count_active(features)):
        strength, row = features.active[index].strength, network.position_rows[features.active[index].row]
        first, second = first + strength * row[0], second + strength * row[1]
    activations.hidden[0] = maximum(first * (1 / UNIT) + network.hidden_bias[0], 0)
    activations.hidden[1] = maximum(second * (1 / UNIT) + network.hidden_bias[1], 0)


@compiled
def compute_logits(network: Network, inputs: Inputs, activations: Activations) -> None:
    """Fill in each candidate's logit. Call `compute_hidden` first."""
    shift, gate = network.output_bias.shift, network.output_bias.gate
    for block in range(BLOCKS):
        lanes = to_bits(activations.hidden[block])
        while lanes != 0:
            lane, lanes = lowest_bit(lanes), without_lowest(lanes)
            unit, outputs = activations.hidden[block][lane], network.outputs[block * WIDE_LANES + lane]
            shift, gate = shift + unit * outputs.shift, gate + unit * outputs.gate
    activations.gate = gate
    for candidate in range(inputs.count):
        features, total = inputs.of_moves[candidate], F32x64.splat(0.0)
        for index in range(count_active(features)):
            total += features.active[index].strength * network.move_rows[features.active[index].row]
        activations.move_units[candidate] = units = maximum(total * (1 / UNIT) + shift, 0)
        activations.logits[candidate] = prior_logit(inputs, candidate) + reduce_sum(units * gate)


@compiled
def prior_logit(inputs: Inputs, candidate: int) -> float:
    """Return the logit that the heuristic's rating gives, so that a blank network plays as the heuristic does."""
    gap = inputs.logits_per_point * (inputs.best_rating - inputs.ratings[candidate])
    return -gap / (1 + gap / PRIOR_RANGE) if gap < math.inf else RULED_OUT


@compiled
def compute_value(network: Network, inputs: Inputs, activations: Activations) -> float:
    """Return the mover's expected final reward, in points. Call `compute_hidden` first."""
    total = network.output_bias.value
    for block in range(BLOCKS):
        lanes = to_bits(activations.hidden[block])
        while lanes != 0:
            lane, lanes = lowest_bit(lanes), without_lowest(lanes)
            total += activations.hidden[block][lane] * network.outputs[block * WIDE_LANES + lane].value
    activations.value_units = maximum(total, 0)
    return inputs.baseline + VALUE_SCALE * reduce_sum(activations.value_units * network.value_weights)
