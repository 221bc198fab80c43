"""Reads a config, and applies the command line's changes to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from sim.core.components import Change
from sim.core.components.toml_file import TomlFile, parse_toml, read_toml, toml_value
from sim.core.components.validation import explain
from sim.core.errors import Faults, InputError, unknown
from sim.run.config.comma_lists import split_files, split_names, split_strategies
from sim.run.config.settings import (
    EXAMPLES,
    CardsSettings,
    LadderSettings,
    ProbeSettings,
    ReportSettings,
    Section,
    Settings,
    SkillSettings,
)
from sim.run.config.sheet_files import SHEET_SECTIONS, find_sheets, shareable_path, sheet_key

DEFAULT = "default"
ARGUMENTS = "the command line"
"""This is the source of a value that is given as an argument, and not by an option."""
STUDIES: dict[str, type[Section]] = {
    "ladder": LadderSettings,
    "cards": CardsSettings,
    "probe": ProbeSettings,
    "skill": SkillSettings,
}
"""The sections that ask for a study. Elsewhere their keys are written as SECTION.KEY."""
SECTIONS = STUDIES | {"report": ReportSettings}
"""All the sections that have fixed keys."""
CONFLICTING_KEYS = {"cards": (("precision", "games"), ("games", "precision"), ("kinds", "only"), ("only", "kinds"))}


@dataclass(frozen=True)
class SeatCount:
    """A request to repeat or cut the line-up. It has its own source, apart from that of the strategies' names."""

    count: int
    source: str


@dataclass(frozen=True)
class Config:
    """Holds a config's checked settings, sections, changes and sheets, and where each value was written."""

    name: str
    settings: Settings
    changes: list[Change]
    """The `[set]` section, then the command line's `--set`."""
    seats: SeatCount | None
    sources: Mapping[str, str]
    folder: Path = Path()
    ladder: LadderSettings | None = None
    cards: CardsSettings | None = None
    probe: ProbeSettings | None = None
    skill: SkillSettings | None = None
    report: ReportSettings | None = None
    arguments: Sequence[str] = ()
    """The file and the options that would give another command the same game."""
    sheet_files: Mapping[str, list[Path]] = field(default_factory=dict)
    """The resolved paths, by keys such as "components.TABLE" and "add.TABLE"."""

    def folders_for(self, key: str) -> list[Path]:
        """Return where to look for a file that a key names: first beside the config, unless an option gave the key."""
        source = self.source_of(key)
        return [Path(), self.folder] if source.startswith(("--", ARGUMENTS)) else [self.folder, Path()]

    def source_of(self, key: str) -> str:
        """Return where a key was given: a line of the file, an option, or "default"."""
        return self.sources.get(key, DEFAULT)

    def undone_by_options(self, study: str) -> list[str]:
        """Return the keys of a study's section that are ignored, because they conflict with an option."""

        def is_option(key: str) -> bool:
            return self.source_of(f"{study}.{key}").startswith("--")

        return [other for key, other in CONFLICTING_KEYS.get(study, ()) if is_option(key) and not is_option(other)]

    def refuse(self, key: str, problem: str) -> NoReturn:
        """Raise an InputError that names a key and where it was given."""
        raise InputError(f'{self.source_of(key)}, "{key}": {problem}')


def section_of(key: str) -> str | None:
    """Return the section of a key such as "cards.games". A key such as "cards.plum.points" is a table's cell."""
    name, *rest = key.split(".")
    return name if name in SECTIONS and len(rest) < 2 else None


def load_config(path: Path, overrides: Sequence[Change] = ()) -> Config:
    """Read a config and apply overrides, each to any key of it. A number for `players` resizes the line-up."""
    file = read_toml(path)
    values = dict(file.values)
    changes = _changes(file, _take_section(file, values, "set"))
    studies = {name: _take_section(file, values, name) for name in SECTIONS if name in values}
    sheets, sources = _take_sheets(file, values)
    sources |= {key: file.place_of(key) for key in values}
    sources |= {f"{name}.{key}": _place_in(file, name, key) for name, keys in studies.items() for key in keys}
    seats = None
    for override in overrides:
        section, _, key = override.key.partition(".")
        if section_of(override.key):
            studies.setdefault(section, {})[key], sources[override.key] = override.value, override.source
            if not key:
                example = f"{section}.games=100" if section in STUDIES else f"{section}.title=Draft"
                raise InputError(f'{override.source}: "{section}" is a section. Name a key, as in {example}')
        elif section in SHEET_SECTIONS:
            if not key:
                raise InputError(f'{override.source}: "{section}" is a section. Write it as {section}.TABLE=FILE.csv')
            sheets[sheet_key(section, key)], sources[sheet_key(section, key)] = override.value, override.source
        elif "." in override.key:
            changes.append(override)
        elif override.key == "players" and type(override.value) is int:
            seats = SeatCount(override.value, override.source)
        else:
            values[override.key], sources[override.key] = override.value, override.source
    sections: dict[str, Any] = {name: _study(name, keys, sources) for name, keys in studies.items()}
    config = Config(path.stem, _settings(values, sources, path), changes, seats, sources, path.parent, **sections)
    files = _sheet_files(config, sheets)
    return replace(config, arguments=_arguments(path, overrides, files), sheet_files=files)


def _take_sheets(file: TomlFile, values: dict[str, Any]) -> tuple[dict[str, object], dict[str, str]]:
    """Remove `[components]` and `[add]` from the values, and return their keys and the source of each."""
    sheets: dict[str, object] = {}
    sources = {}
    for section in SHEET_SECTIONS:
        for table, value in _take_section(file, values, section).items():
            key, source = sheet_key(section, table), _place_in(file, section, table)
            if table in Settings.model_fields:
                raise InputError(f'{source}: "{table}" does not belong under [{section}]. Move it above that line.')
            _refuse_a_change(table, value, source)
            if key in sheets:
                raise InputError(f'{source}: "{table}" is given twice under [{section}]. Keep one.')
            sheets[key], sources[key] = value, source
    return sheets, sources


def _sheet_files(config: Config, sheets: Mapping[str, object]) -> dict[str, list[Path]]:
    files, faults = {}, Faults()
    for key, value in sheets.items():
        try:
            files[key] = find_sheets(key, value, config.folders_for(key))
        except InputError as error:
            faults.note(f'{config.source_of(key)}, "{key}": {error}')
    faults.refuse_any()
    return {key: paths for key, paths in files.items() if paths}


def _arguments(path: Path, overrides: Sequence[Change], files: Mapping[str, list[Path]]) -> list[str]:
    words = [shareable_path(path)]
    for override in overrides:
        section, _, key = override.key.partition(".")
        if section in SHEET_SECTIONS:
            names = [shareable_path(file) for file in files.get(sheet_key(section, key), [])]
            words += ["--set", f"{override.key}={_written(names, split_files)}"]
        elif not section_of(override.key) and override.key not in ("games", "seed", "log"):
            value = _written(override.value, split_strategies if override.key == "players" else split_names)
            words += ["--players", value] if override.source == "--players" else ["--set", f"{override.key}={value}"]
    return words


def _written(value: object, split: Callable[[str], list[str]]) -> str:
    """Return a value as `--set` takes it. A list has only commas, unless `split` would then read another list."""
    if isinstance(value, list) and split(joined := ",".join(map(str, value))) == value:
        return joined
    return value if isinstance(value, str) else toml_value(value)


def parse_overrides(assignments: Sequence[str], **options: int | None) -> list[Change]:
    """Return the changes that `--set` texts make, then one for each option given, to the config key of its name."""
    overrides = [parse_assignment(text, "--set") for text in assignments]
    return overrides + [Change(key, value, f"--{key}") for key, value in options.items() if value is not None]


def parse_assignment(text: str, source: str) -> Change:
    """Parse KEY=VALUE from the command line. Quotes around text are optional, and so are the brackets of a list."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise InputError(f'{source} "{text}": write it as KEY=VALUE, as in {source} rules.start_reputation=6')
    key = key.strip("\"'")
    section = key.partition(".")[0]
    names_sheets = section in SHEET_SECTIONS
    is_setting = "." not in key or section_of(key) in STUDIES
    if value.startswith("[") if names_sheets else is_setting or value.startswith(('"', "'")):
        with suppress(ValueError, RecursionError):
            return Change(key, parse_toml(f"value = {value}")["value"], source)
    return Change(key, split_files(value) if names_sheets else value, source)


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
        if change.key.partition(".")[0] in SHEET_SECTIONS:
            name, _, key = change.key.partition(".")
            raise InputError(f'{misplaced} Put "{key or "TABLE"}" under a line that says [{name}].')
        if study := _study_of(change.key):
            key = change.key.removeprefix(f"{study}.")
            raise InputError(f'{misplaced} Put "{key}" under a line that says [{study}].')
    return changes


def _study_of(key: str) -> str | None:
    """Return the section in which a misplaced key belongs, if there is one."""
    studies = (
        name for name, kind in SECTIONS.items() if key in kind.model_fields or (name != key and name == section_of(key))
    )
    return next(studies, None)


def _flatten(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yield a section's values by dotted key, since TOML reads an unquoted dotted key as nested sections."""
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
            from_option = sources[key].startswith(("--", "sim sweep"))
            if study := _study_of(key):
                name = key.removeprefix(f"{study}.")
                cure = f'Write "{study}.{name}".' if from_option else f'Put "{name}" under a line that says [{study}].'
                raise InputError(f'{sources[key]}: "{key}" belongs to the {study}. {cure}')
            _refuse_a_change(key, value, sources[key])
            problem = unknown("key", key, [*Settings.model_fields, "set", *SHEET_SECTIONS, *SECTIONS])
            hint = f' A rule is set as "rules.{key}".' if from_option else ""
            if str(value).lower().endswith((".csv", ".xlsx", ".xls", ".ods")):
                hint = f' A sheet goes under [components] or [add], or in an option as "add.{key}".'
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
    kind = SECTIONS[name]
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
