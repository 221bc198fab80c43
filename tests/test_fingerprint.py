"""Golden playthroughs by the hundred. The other cases are left to `make bench`."""

import pytest

from benchmarks.fingerprint import CASES, fingerprint, recorded


@pytest.mark.parametrize("name", ["dogpark-presets", "dogpark-invented", "parks-presets", "parks-two"])
def test_fixed_games_are_played_as_recorded(name):
    assert fingerprint(CASES[name]) == recorded()[name]
