"""Reading a config, with the command line's changes to it."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from sim.core.components import Change
from sim.core.errors import InputError, unknown
from sim.core.toml_file import TomlFile, read_toml
from sim.core.validation import explain
from sim.run.settings import EXAMPLES, CardsSettings, LadderSettings, ProbeSettings, Section, Settings

DEFAULT = "default"
ARGUMENTS = "the command line"
"""The source of a value that is given as arguments, and not by an option."""
STUDIES: dict[str, type[Section]] = {"ladder": LadderSettings, "cards": CardsSettings, "probe": ProbeSettings}
"""The sections that ask for a study. Elsewhere their keys are written as SECTION.KEY."""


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
    ladder: LadderSettings | None = None
    cards: CardsSettings | None = None
    probe: ProbeSettings | None = None
    arguments: Sequence[str] = ()
    """The file and the options that would give another command the same game."""

    def folders_for(self, key: str) -> list[Path]:
        """Where to look for a file that a key names: first beside the config, unless the command line gave the key."""
        source = self.source_of(key)
        return [Path(), self.folder] if source.startswith(("--", ARGUMENTS)) else [self.folder, Path()]

    def source_of(self, key: str) -> str:
        return self.sources.get(key, DEFAULT)

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f'{self.source_of(key)}, "{key}": {problem}')


def load_config(path: Path, overrides: Sequence[Change] = ()) -> Config:
    """An override may name a key of the config or of a section. A number for `players` resizes the line-up."""
    file = read_toml(path)
    values = dict(file.values)
    changes = _changes(file, _take_section(file, values, "set"))
    studies = {name: _take_section(file, values, name) for name in STUDIES if name in values}
    sources = {key: file.place_of(key) for key in values}
    sources |= {f"{name}.{key}": _place_in(file, name, key) for name, keys in studies.items() for key in keys}
    seats = None
    for override in overrides:
        section, _, key = override.key.partition(".")
        if section in STUDIES:
            studies.setdefault(section, {})[key], sources[override.key] = override.value, override.source
            if not key:
                raise InputError(f'{override.source}: "{section}" is a section. Name a key, as in {section}.games=100')
        elif "." in override.key:
            changes.append(override)
        elif override.key == "players" and type(override.value) is int:
            seats = Seats(override.value, override.source)
        else:
            values[override.key], sources[override.key] = override.value, override.source
    sections: dict[str, Any] = {name: _study(name, keys, sources) for name, keys in studies.items()}
    settings, arguments = _settings(values, sources, path), _arguments(path, overrides)
    return Config(path.stem, settings, changes, seats, sources, path.parent, arguments=arguments, **sections)


def _arguments(path: Path, overrides: Sequence[Change]) -> list[str]:
    """A report quotes these and is sent to others, so they name no folder outside the working one."""
    inside = path.resolve().is_relative_to(Path.cwd().resolve())
    words = [path.resolve().relative_to(Path.cwd().resolve()).as_posix() if inside else path.name]
    for override in overrides:
        if override.key.partition(".")[0] not in (*STUDIES, "games", "seed", "log"):
            value = override.value if isinstance(override.value, str) else json.dumps(override.value, default=str)
            words += ["--players", value] if override.source == "--players" else ["--set", f"{override.key}={value}"]
    return words


def parse_assignment(text: str, source: str) -> Change:
    """KEY=VALUE from the command line. Quotes around text are optional; a list is written as in a config."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f'{source} "{text}": write it as KEY=VALUE, as in {source} rules.start_reputation=6')
    key = key.strip("\"'")
    if value.startswith(('"', "'")) or "." not in key or key.partition(".")[0] in STUDIES:
        with suppress(ValueError, RecursionError):
            return Change(key, tomllib.loads(f"value = {value}")["value"], source)
    return Change(key, value, source)


def _take_section(file: TomlFile, values: dict[str, Any], name: str) -> dict[str, Any]:
    section = values.pop(name, {})
    if not isinstance(section, dict):
        raise InputError(f'{file.place_of(name)}: "{name}" is a section. Write [{name}] on a line above its keys.')
    return dict(section)


def _place_in(file: TomlFile, section: str, key: str) -> str:
    return file.place_of(f"{section}.{key}" if f"{section}.{key}" in file.line_of else section)


def _changes(file: TomlFile, section: Mapping[str, Any]) -> list[Change]:
    changes = [Change(key, value, file.place_of(key)) for key, value in _flatten(section)]
    for change in changes:
        misplaced = f'{change.source}: "{change.key}" does not belong under [set].'
        if change.key in Settings.model_fields:
            raise InputError(f"{misplaced} Move it above that line.")
        if study := _study_of(change.key):
            key = change.key.removeprefix(f"{study}.")
            raise InputError(f'{misplaced} Put "{key}" under a line that says [{study}].')
    return changes


def _study_of(key: str) -> str | None:
    """The section in which a stray key belongs."""
    return next(
        (name for name, kind in STUDIES.items() if key in kind.model_fields or key.startswith(f"{name}.")), None
    )


def _flatten(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Without its quotes, a dotted key reads as nested sections."""
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _refuse_a_change(key: str, value: object, source: str) -> None:
    nested = isinstance(value, dict) and (key == "rules" or any(isinstance(v, dict) for v in value.values()))
    if "." in key or nested:
        raise InputError(f'{source}: "{key}" changes the game. Put it under a line that says [set].')


def _settings(values: dict[str, Any], sources: Mapping[str, str], path: Path) -> Settings:
    for key, value in values.items():
        if key not in Settings.model_fields:
            from_option = sources[key].startswith("--")
            if study := _study_of(key):
                name = key.removeprefix(f"{study}.")
                cure = f'Write "{study}.{name}".' if from_option else f'Put "{name}" under a line that says [{study}].'
                raise InputError(f'{sources[key]}: "{key}" belongs to the {study}. {cure}')
            _refuse_a_change(key, value, sources[key])
            problem = unknown("key", key, [*Settings.model_fields, "set", *STUDIES])
            hint = f' A rule is set as "rules.{key}".' if from_option else ""
            raise InputError(f"{sources[key]}: {problem}{hint}")
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        if fault["type"] == "missing":
            raise InputError(f'{path}: "{key}" is missing. Add a line at the top, such as {EXAMPLES[key]}') from None
        raise InputError(f'{sources[key]}, "{key}": {explain(fault)}') from None


def _study(name: str, values: dict[str, Any], sources: Mapping[str, str]) -> Section:
    kind = STUDIES[name]
    for key, value in values.items():
        if key not in kind.model_fields:
            source = sources[f"{name}.{key}"]
            problem = f"{source}: {unknown(f'key of [{name}]', key, kind.model_fields)}"
            if source.startswith("--"):
                raise InputError(problem)
            _refuse_a_change(key, value, source)
            hint = f" If it is meant for the whole run, move it above [{name}]."
            raise InputError(problem + (hint if key in Settings.model_fields else ""))
    try:
        return kind(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        key = f"{name}.{fault['loc'][0]}"
        raise InputError(f'{sources[key]}, "{key}": {explain(fault)}') from None
