"""Styles, and kinds of move to give up. Each is a change to the weights, so it still holds once they are retrained."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from strategies.weights import Values


@dataclass(frozen=True)
class WeightPreset:
    summary: str
    times: Values = field(default_factory=dict)
    plus: Values = field(default_factory=dict)

    def applied_to(self, values: Values) -> Values:
        changed = {name: values[name] * self.times.get(name, 1) + self.plus.get(name, 0) for name in self.weights}
        return {**values, **changed}

    @property
    def weights(self) -> set[str]:
        return {*self.times, *self.plus}


@dataclass(frozen=True)
class WeightPresets:
    styles: dict[str, WeightPreset]
    never: dict[str, WeightPreset]
    """The kinds most worth giving up, each with what keeps the heuristic from planning for it."""


@cache
def read_presets(path: Path) -> WeightPresets:
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return WeightPresets(
        *({name: WeightPreset(**keys) for name, keys in tables[part].items()} for part in ("style", "never"))
    )
