"""A config: its keys, their limits, and the command line's changes to it."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from sim.core.components import Change
from sim.core.errors import InputError, unknown
from sim.core.toml_file import read_toml
from sim.core.validation import as_written, explain

MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1
DEFAULT = "default"
EXAMPLES = {"game": 'game = "dogpark"', "players": 'players = ["heuristic", "heuristic", "random"]'}


def _name(value: object) -> object:
    """Reads Gentle Walk as gentle-walk."""
    return re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else value


def _names(value: object) -> object:
    return [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value


def _line_up(value: object) -> object:
    if isinstance(value, int):
        raise ValueError(f"name a strategy for each seat, as in {EXAMPLES['players']}.")
    return [value] if isinstance(value, str) else value


Name = Annotated[str, BeforeValidator(_name)]


class Settings(BaseModel):
    """The keys outside any section. docs/configs.md explains them."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    game: Name
    players: Annotated[list[str], BeforeValidator(_line_up)]
    games: Annotated[int, Field(ge=1, le=MAX_GAMES), BeforeValidator(as_written)] = 1000
    seed: Annotated[int, Field(ge=0, le=MAX_SEED), BeforeValidator(as_written)] = 1
    variants: Annotated[list[Name], BeforeValidator(_names)] = []
    solo_objective: Name = "all"
    log: Annotated[Literal["games", "moves"], BeforeValidator(_name)] = "games"


@dataclass(frozen=True)
class Seats:
    """A request to repeat or cut the line-up. It has its own source, apart from that of the strategies' names."""

    count: int
    source: str


@dataclass(frozen=True)
class Config:
    name: str
    settings: Settings
    changes: list[Change]
    """The `[set]` section, then the command line's `--set`."""
    seats: Seats | None
    sources: Mapping[str, str]
    folder: Path = Path()

    def folders_for(self, key: str) -> list[Path]:
        """Where to look for a file that a key names: first beside the config, unless the command line gave the key."""
        return [Path(), self.folder] if self.source_of(key).startswith("--") else [self.folder, Path()]

    def source_of(self, key: str) -> str:
        return self.sources.get(key, DEFAULT)

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f'{self.source_of(key)}, "{key}": {problem}')


def load_config(path: Path, overrides: Sequence[Change] = ()) -> Config:
    """An override may name a key of the config or of its `[set]`. A number for `players` resizes the line-up."""
    file = read_toml(path)
    values = dict(file.values)
    section = values.pop("set", {})
    if not isinstance(section, dict):
        raise InputError(f'{file.place_of("set")}: "set" is a section. Write [set] on a line above its keys.')
    changes = [Change(key, value, file.place_of(key)) for key, value in _flatten(section)]
    for change in changes:
        if change.key in Settings.model_fields:
            raise InputError(f'{change.source}: "{change.key}" does not belong under [set]. Move it above that line.')
    sources = {key: file.place_of(key) for key in values}
    seats = None
    for override in overrides:
        if "." in override.key:
            changes.append(override)
        elif override.key == "players" and type(override.value) is int:
            seats = Seats(override.value, override.source)
        else:
            values[override.key], sources[override.key] = override.value, override.source
    return Config(path.stem, _validate(values, sources, path), changes, seats, sources, path.parent)


def parse_assignment(text: str, source: str) -> Change:
    """KEY=VALUE from the command line. Quotes around text are optional; a list is written as in a config."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f'{source} "{text}": write it as KEY=VALUE, as in {source} rules.start_reputation=6')
    key = key.strip("\"'")
    if value.startswith(('"', "'")) or "." not in key:
        with suppress(ValueError, RecursionError):
            return Change(key, tomllib.loads(f"value = {value}")["value"], source)
    return Change(key, value, source)


def _flatten(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Without its quotes, a dotted key reads as nested sections."""
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _validate(values: dict[str, Any], sources: Mapping[str, str], path: Path) -> Settings:
    for key, value in values.items():
        if key not in Settings.model_fields:
            nested = isinstance(value, dict) and (key == "rules" or any(isinstance(v, dict) for v in value.values()))
            if "." in key or nested:
                raise InputError(f'{sources[key]}: "{key}" changes the game. Put it under a line that says [set].')
            problem = unknown("key", key, [*Settings.model_fields, "set"])
            hint = f' A rule is set as "rules.{key}".' if sources[key].startswith("--") else ""
            raise InputError(f"{sources[key]}: {problem}{hint}")
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        if fault["type"] == "missing":
            raise InputError(f'{path}: "{key}" is missing. Add a line at the top, such as {EXAMPLES[key]}') from None
        raise InputError(f'{sources[key]}, "{key}": {explain(fault)}') from None
