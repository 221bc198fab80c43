"""The network's arithmetic, checked against NumPy and against numerical gradients."""

import numpy as np
import pytest

from sim.core.datatypes.records import fill
from sim.run.games import load_game
from strategies.expert_inputs import (
    MAX_ACTIVE,
    UNIT,
    Features,
    FeatureSet,
    Inputs,
    add,
    add3,
    add3_if,
    add_amount,
    add_count,
    count_active,
)
from strategies.learning.gradients import OutputGradients, add_gradients
from strategies.learning.network import Activations, Network, compute_hidden, compute_logits, compute_value
from strategies.learning.network_file import aligned, arrays_of, layers_of
from tests.support import machine_code

HEURISTICS = load_game("dogpark")
POSITION = {3: 1.0, 40: -0.5, 700: 2.0}
MOVES = [{5: 1.0, 90: 1.5}, {5: 1.0, 91: -1.0, 300: 0.25}, {}]
RATINGS = [2.0, 1.0, -1.0]
LOSS = [0.7, -1.1, 0.4], 0.3
"""The loss is this mix of the logits and the value."""


class Example(FeatureSet):
    PLAIN = 3
    CROSSED = 2, range(-1, 2), 4


def listed(features):
    return [(active.row, active.strength / UNIT) for active in features.active[: count_active(features)]]


def set_features(features, strengths):
    features.count = len(strengths)
    for active, (row, strength) in zip(features.active, strengths.items(), strict=False):
        active.row, active.strength = row, int(strength * UNIT)


@pytest.fixture
def network():
    network, luck = aligned(Network), np.random.default_rng(1)
    for layer in layers_of(network, HEURISTICS):
        layer[:] = luck.normal(0, 0.2, layer.shape)
    return network


@pytest.fixture
def inputs():
    inputs = Inputs(count=len(MOVES), best_rating=2.0, logits_per_point=3.0, baseline=30.0)
    fill(inputs.ratings, RATINGS)
    for features, strengths in zip([inputs.of_position, *inputs.of_moves], [POSITION, *MOVES], strict=False):
        set_features(features, strengths)
    return inputs


def forward(network, inputs):
    activations = Activations()
    machine_code(compute_hidden)(network, inputs.of_position, activations)
    machine_code(compute_logits)(network, inputs, activations)
    return activations, machine_code(compute_value)(network, inputs, activations)


def in_numpy(dense, position_rows, move_rows):
    """The logits and the value, in double precision."""
    bias, output_bias, outputs, value_weights = np.split(dense, np.cumsum([128, 3 * 64, 128 * 3 * 64]))
    position_rows, move_rows = position_rows.reshape(-1, 128), move_rows.reshape(-1, 64)
    hidden = np.maximum(bias + sum(strength * position_rows[row] for row, strength in POSITION.items()), 0)
    shift, gate, value = (output_bias + hidden @ outputs.reshape(128, -1)).reshape(3, 64)
    units = [np.maximum(shift + sum(strength * move_rows[row] for row, strength in move.items()), 0) for move in MOVES]
    priors = [0, -3 / (1 + 3 / 9), -9 / (1 + 9 / 9)]
    return np.array(units) @ gate + priors, 30 + 8 * np.maximum(value, 0) @ value_weights


def test_each_cell_has_a_row_of_its_own_and_a_count_out_of_range_takes_the_nearest():
    features = Features()
    add(features, Example.PLAIN, 2, 0)
    add3(features, Example.CROSSED, 1, -1, 2)
    add3(features, Example.CROSSED, 9, -9, 9)
    add_amount(features, Example.PLAIN, 1, -3.0)
    add_amount(features, Example.PLAIN, 1, 0.0)
    add_amount(features, Example.PLAIN, 0, 1e9)
    assert listed(features) == [(2, 1), (3 + 12 + 2, 1), (3 + 12 + 3, 1), (1, -1.5), (0, 12)]


def test_a_count_of_nothing_and_a_cell_that_does_not_apply_are_not_listed():
    features = Features()
    for count in (3, 0, 99):
        add_count(features, Example.PLAIN, 1, count)
    for applies in (False, True):
        add3_if(applies, features, Example.CROSSED, applies, -1, 2)
    assert listed(features) == [(1, 1.5), (1, 12), (3 + 12 + 2, 1)]


def test_no_more_features_are_listed_than_the_limit():
    features = Features()
    for _ in range(MAX_ACTIVE + 5):
        add(features, Example.PLAIN, 1, 0)
    assert listed(features) == [(1, 1)] * MAX_ACTIVE


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_a_games_features_fit_in_the_network(game):
    heuristics = load_game(game)
    assert len(arrays_of(Network(), heuristics)) == 4 + len(heuristics.expert.of_position) + len(
        heuristics.expert.of_moves
    )


def test_the_forward_pass_is_the_formula(network, inputs):
    activations, value = forward(network, inputs)
    logits, expected = in_numpy(*(layer.astype(float) for layer in layers_of(network, HEURISTICS)))
    assert activations.logits[:3] == pytest.approx(logits, abs=1e-4)
    assert value == pytest.approx(expected, abs=1e-4)


def test_the_gradients_are_the_numerical_ones(network, inputs):
    sums, given = aligned(Network), OutputGradients(value=LOSS[1])
    fill(given.logits, LOSS[0])
    machine_code(add_gradients)(network, inputs, forward(network, inputs)[0], given, sums)
    layers = [layer.astype(float) for layer in layers_of(network, HEURISTICS)]
    dense = np.random.default_rng(2).choice(layers[0].size, 400, replace=False)
    tried = [
        [*range(0, 128 + 3 * 64, 3), *dense, *range(layers[0].size - 64, layers[0].size)],
        [row * 128 + lane for row in (*POSITION, 4) for lane in range(128)],
        [row * 64 + lane for row in (5, 90, 91, 300, 6) for lane in range(64)],
    ]

    def loss_with(layer, index, change):
        layer[index] += change
        logits, value = in_numpy(*layers)
        layer[index] -= change
        return logits @ LOSS[0] + value * LOSS[1]

    for layer, found, indices in zip(layers, layers_of(sums, HEURISTICS), tried, strict=True):
        numerical = [(loss_with(layer, index, 1e-6) - loss_with(layer, index, -1e-6)) / 2e-6 for index in indices]
        assert np.count_nonzero(numerical) > 50
        assert found[indices] == pytest.approx(numerical, abs=1e-4)
