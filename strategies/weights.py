"""Reading a heuristic's weights."""

import tomllib
from pathlib import Path
from typing import TypeVar

from sim.core.records import Record

W = TypeVar("W", bound=Record)


def read_weights(kind: type[W], path: Path) -> W:
    """A record with the number that a TOML file gives for each of its fields."""
    weights, values = kind(), tomllib.loads(path.read_text(encoding="utf-8"))
    for name in kind.hints:
        setattr(weights, name, values[name])
    return weights
