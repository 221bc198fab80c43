"""The network's backward pass, which only training uses."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import WIDE_LANES, F32x64, reduce_sum, to_bits, where
from sim.core.datatypes.bits import without_lowest
from sim.core.datatypes.records import Array, Real, Record
from strategies.expert_inputs import MAX_CANDIDATES, UNIT, Inputs, count_active
from strategies.learning.network import BLOCKS, VALUE_SCALE, Activations, Network, Outputs


class OutputGradients(Record):
    """The gradient of the loss with respect to the value and to each candidate's logit."""

    value: Real
    logits: Annotated[Array[Real], MAX_CANDIDATES]


class HiddenGradients(Record):
    of_units: Annotated[Array[Real], WIDE_LANES]


@compiled
def add_gradients(
    network: Network, inputs: Inputs, activations: Activations, given: OutputGradients, sums: Network
) -> None:
    """Add the gradient of one decision's loss, with respect to every weight, to the sums."""
    upper = Outputs()
    for candidate in range(inputs.count):
        if given.logits[candidate] != 0:
            units, features = activations.move_units[candidate], inputs.of_moves[candidate]
            of_units = where(units, given.logits[candidate] * activations.gate, 0)
            upper.gate += given.logits[candidate] * units
            upper.shift += of_units
            of_units *= 1 / UNIT
            for index in range(count_active(features)):
                sums.move_rows[features.active[index].row] += features.active[index].strength * of_units
    sums.value_weights += VALUE_SCALE * given.value * activations.value_units
    upper.value = where(activations.value_units, VALUE_SCALE * given.value * network.value_weights, 0)
    add_scaled(sums.output_bias, upper, 1.0)
    for block in range(BLOCKS):
        of_hidden = backpropagate_block(network, activations, block, upper, sums)
        sums.hidden_bias[block] += of_hidden
        of_hidden *= 1 / UNIT
        for index in range(count_active(inputs.of_position)):
            active = inputs.of_position.active[index]
            sums.position_rows[active.row][block] += active.strength * of_hidden


@compiled
def backpropagate_block(
    network: Network, activations: Activations, block: int, upper: Outputs, sums: Network
) -> F32x64:
    """Add the gradients of the weights that leave one block of the hidden layer, and return those of its sums."""
    hidden, lanes = HiddenGradients(), to_bits(activations.hidden[block])
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), without_lowest(lanes)
        weights = network.outputs[block * WIDE_LANES + lane]
        hidden.of_units[lane] = reduce_sum(
            weights.shift * upper.shift + weights.gate * upper.gate + weights.value * upper.value
        )
        add_scaled(sums.outputs[block * WIDE_LANES + lane], upper, activations.hidden[block][lane])
    return F32x64.load(hidden.of_units)


@compiled
def add_scaled(sums: Outputs, added: Outputs, scale: float) -> None:
    sums.shift += scale * added.shift
    sums.gate += scale * added.gate
    sums.value += scale * added.value
