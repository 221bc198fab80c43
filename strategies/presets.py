"""Weight presets for styles and forbidden moves. Each is a change to the weights, so it survives retraining."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from strategies.weights import Values


@dataclass(frozen=True)
class WeightPreset:
    """A change to the weights: each is multiplied by its entry in `times`, and its entry in `plus` is added."""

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
    """All of a game's presets, by name."""

    styles: dict[str, WeightPreset]
    never: dict[str, WeightPreset]
    """The kinds of move most worth forbidding, each with a change that stops the heuristic planning for it."""


@cache
def read_presets(path: Path) -> WeightPresets:
    """Read a game's presets.toml."""
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return WeightPresets(
        *({name: WeightPreset(**keys) for name, keys in tables[part].items()} for part in ("style", "never"))
    )
