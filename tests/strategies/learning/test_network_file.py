import io
import shlex
import zipfile
from pathlib import Path

import numpy as np
import pytest

from sim.run.games import load_game
from sim.studies.training.expert.learner import blank_network
from strategies.learning.network_file import NetworkFile, arrays_of, network_bytes, numbers_of
from tests.support import FOUR_PLAYERS, PARKS, PROJECT, sim

HEURISTICS = load_game("dogpark")
SHIPPED = sorted(PROJECT.glob("strategies/*/data/*.npz"))


class Trap:
    def __reduce__(self):
        return Path("sprung").touch, ()


def write(**changes):
    """A blank network's file, with some arrays changed or, if None, left out."""
    arrays = dict(np.load(io.BytesIO(network_bytes(blank_network(HEURISTICS, 1), HEURISTICS, "sim train")))) | changes
    np.savez("net.npz", **{name: array for name, array in arrays.items() if array is not None})


def refusal(config=FOUR_PLAYERS):
    result = sim("batch", config, "--set", "players=expert:net=net.npz", "--players", 2, "--games", 1)
    assert (result.exit_code, Path("runs").exists()) == (2, False)
    return " ".join(result.stderr.split())


def test_a_network_is_read_back_in_half_precision():
    write()
    read = NetworkFile.read(Path("net.npz")).network_for(HEURISTICS)
    assert np.array_equal(numbers_of(read), numbers_of(blank_network(HEURISTICS, 1)).astype(np.float16))


def test_a_feature_that_the_file_lacks_has_rows_of_zero():
    write(**{"position.held": None})
    arrays = arrays_of(NetworkFile.read(Path("net.npz")).network_for(HEURISTICS), HEURISTICS)
    assert (arrays["position.held"].any(), arrays["position.reputation"].any()) == (False, True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"outputs": None}, 'the array "outputs" is missing, unknown or damaged'),
        ({"value_weights": np.zeros(63, np.float16)}, 'the array "value_weights"'),
        ({"value_weights": np.full(64, np.nan, np.float16)}, 'the array "value_weights"'),
        ({"value_weights": np.array(["a"] * 64)}, 'the array "value_weights"'),
        ({"move.moon": np.zeros(64, np.float16)}, 'the array "move.moon"'),
        ({"format": np.array("parkbench network 99")}, "not a network that this release can read"),
        ({"command": np.array([Trap()], object)}, "this is not a network, or it is damaged"),
    ],
)
def test_a_faulty_network_is_refused_with_the_cause(changes, message):
    write(**changes)
    assert message in refusal()
    assert not Path("sprung").exists()


@pytest.mark.parametrize("keep", [0, 1000, -100])
def test_a_file_that_is_cut_short_is_refused(keep):
    write()
    Path("net.npz").write_bytes(Path("net.npz").read_bytes()[:keep])
    assert "net.npz: this is not a network, or it is damaged. Give a file that `sim train --expert` wrote." in refusal()


def test_a_file_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile("net.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("outputs.npy", bytes(33_000_000))
    assert "a network unpacks to at most 32 MB" in refusal()


def test_the_network_of_another_game_is_refused():
    write()
    assert 'this network is for "dogpark", not "parks"' in refusal(PARKS)


def test_each_shipped_network_is_small_and_names_the_finished_command_that_made_it():
    assert len(SHIPPED) == 3
    for path in SHIPPED:
        words = shlex.split(NetworkFile.read(path).command)
        assert path.stat().st_size <= 2_000_000
        assert (words[:2], (PROJECT / words[2]).is_file(), "--expert" in words) == (["sim", "train"], True, True)
        assert "(stopped" not in words
