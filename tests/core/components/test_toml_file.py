import tomllib
from pathlib import Path

import pytest

from sim.core.components.toml_file import toml_value


@pytest.mark.parametrize("value", ['say "sit"', "a\\b", "two\nlines\x7f", "Löwchen \U0001f415", [], [2, [0.5, True]]])
def test_a_value_is_written_on_one_line_and_reads_back_the_same(value):
    written = toml_value(value)
    assert "\n" not in written
    assert tomllib.loads(f"value = {written}") == {"value": value}


def test_a_path_is_written_as_text():
    assert toml_value([Path("dogs.csv"), "random"]) == '["dogs.csv", "random"]'
