"""A heuristic's weights: their types, their ranges and the files that hold them."""

import ctypes
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NewType

import tomli_w

from sim.core.components.toml_file import TomlFile, read_toml
from sim.core.components.validation import shown
from sim.core.datatypes.records import Record
from sim.core.errors import InputError, unknown

Values = Mapping[str, float]
"""The value of each weight, by name."""

_Amount = NewType("_Amount", float)
_Share = NewType("_Share", float)
_Signed = NewType("_Signed", float)
_Fitted = NewType("_Fitted", float)
Amount = Annotated[_Amount, ctypes.c_double]
"""A weight that is never negative."""
Share = Annotated[_Share, ctypes.c_double]
"""A weight from 0 to 1."""
Signed = Annotated[_Signed, ctypes.c_double]
"""A weight that may be negative."""
Fitted = Annotated[_Fitted, ctypes.c_double]
"""A coefficient of the search's evaluation, which must be linear in it. It has no effect on the heuristic's moves."""

LARGEST = 1000
"""No weight is further from 0 than this."""
RANGES: dict[Any, tuple[float, float]] = {
    Amount: (0, LARGEST),
    Share: (0, 1),
    Signed: (-LARGEST, LARGEST),
    Fitted: (-LARGEST, LARGEST),
}
"""The lowest and highest value of each type of weight."""
MARGIN = 1e-6
"""A weight is kept this far from the ends of its range, so that it can be divided by."""
ASSIGNMENT = re.compile(r"^(\w+) = \S+ *(.*)$", re.MULTILINE)
COMMENT_COLUMN = 30


@dataclass(frozen=True)
class WeightsFile:
    """A user's file of weights, both parsed and as its bytes."""

    toml: TomlFile
    content: bytes

    def __str__(self) -> str:
        return str(self.toml.path)

    @classmethod
    def read(cls, path: Path) -> "WeightsFile":
        return cls(read_toml(path), path.read_bytes())

    def values_for(self, game: str, kind: type[Record]) -> Values:
        """Return the weights in the file, which need not be all. Raise InputError if they do not suit the game."""
        values = dict(self.toml.values)
        if re.sub(r"[\W_]", "", str(named := values.pop("game", game)).lower()) != game:
            problem = f'these are weights for {shown(named)}, not "{game}". `sim train` makes some for this game.'
            raise InputError(f"{self.toml.place_of('game')}: {problem}")
        if not values:
            raise InputError(f"{self}: this file gives no weight. Name one that `sim train` wrote.")
        for name, value in values.items():
            place = self.toml.place_of(name)
            if name not in kind.hints:
                raise InputError(f"{place}: {unknown('weight', name, kind.hints, 'A file from `sim train`')}")
            low, high = RANGES[kind.hints[name]]
            if isinstance(value, str):
                raise InputError(f'{place}, "{name}": {shown(value)} is text. Write a number, without quotes.')
            if type(value) not in (int, float) or not low <= value <= high:
                raise InputError(
                    f'{place}, "{name}": {shown(value)} is not allowed. Use a number from {low} to {high}.'
                )
        return values


@cache
def shipped_values(path: Path) -> Values:
    """Return the weights in a file that comes with Parkbench."""
    return {name: value for name, value in read_toml(path).values.items() if name != "game"}


def weights_record(kind: type[Record], values: Values) -> Any:
    """Return the record that holds these weights, each kept just inside its range."""
    weights = kind()
    for name, sort in kind.hints.items():
        low, high = RANGES[sort]
        setattr(weights, name, min(max(values[name], low + MARGIN), high - MARGIN))
    return weights


def rounded(values: Values) -> Values:
    """Return the weights rounded as a file holds them."""
    return {name: float(f"{round(value, 4):.3g}") + 0.0 for name, value in values.items()}


def weights_text(model: Path, heading: list[str], values: Values) -> str:
    """Return the text of a weights file with the model's comments, but with this heading and these values."""
    values = rounded(values)

    def assignment(line: re.Match[str]) -> str:
        name, comment = line.groups()
        if name not in values:
            return line[0]
        return f"{tomli_w.dumps({name: values[name]}).strip():<{COMMENT_COLUMN - 1}} {comment}".rstrip()

    body = model.read_text(encoding="utf-8").partition("\n\n")[2]
    return "".join(f"# {line}\n" for line in heading) + "\n" + ASSIGNMENT.sub(assignment, body)
