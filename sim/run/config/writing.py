"""Writes a config out again, for use in another folder."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

import tomli_w

from sim.core.components import Change
from sim.core.components.toml_file import toml_value
from sim.core.components.validation import as_written
from sim.run.config.loading import SECTIONS, Config
from sim.run.config.sheet_files import COMPONENTS, SHEET_SECTIONS
from strategies.catalog import parse_strategy
from strategies.parameters import find_file, split_parameters
from strategies.plugins.spec import PluginSpec

KEYS_WITH_FILES = (
    "game",
    "players",
    "ladder.strategies",
    "cards.strategy",
    "probe.strategy",
    "cards.recheck",
    "skill.strategy",
)
"""These keys may name files. A custom game is named as a plug-in is, so its path is moved in the same way."""


def config_text(config: Config, folder: Path, extra_changes: Sequence[Change] = ()) -> str:
    """Return TOML that means the same when saved in `folder`, with the command line's changes and the extra ones."""
    values = config.settings.model_dump(exclude_unset=True)
    if config.seats:
        values["players"] = list(islice(cycle(values["players"]), config.seats.count))
    sections = {"": values} | sheet_sections(config, lambda path: _relative(path, folder))
    for name in SECTIONS:
        if study := getattr(config, name):
            sections[name] = _keys_in_force(config, name, study.model_dump(exclude_unset=True, exclude_none=True))
    for key in KEYS_WITH_FILES:
        section, _, name = key.rpartition(".")
        if name in sections.get(section, {}):
            sections[section][name] = _moved(sections[section][name], config.folders_for(key), folder)
    if changes := [*config.changes, *extra_changes]:
        last = {change.key: place for place, change in enumerate(changes)}  # a cell may be spelt in several ways
        sections["set"] = {changes[place].key: cell_value(changes[place].value) for place in sorted(last.values())}
    return tomli_w.dumps(sections.pop("") | sections)


def sheet_sections(config: Config, written: Callable[[Path], str]) -> dict[str, dict[str, object]]:
    """Return `[components]` with a file for each table and `[add]` with a list, leaving out an empty section."""
    sections: dict[str, dict[str, object]] = {name: {} for name in SHEET_SECTIONS}
    for key, paths in config.sheet_files.items():
        section, _, table = key.partition(".")
        sections[section][table] = written(paths[0]) if section == COMPONENTS else list(map(written, paths))
    return {name: keys for name, keys in sections.items() if keys}


def _keys_in_force(config: Config, study: str, keys: dict[str, object]) -> dict[str, object]:
    undone = config.undone_by_options(study)
    return {key: value for key, value in keys.items() if key not in undone}


def cell_value(value: object) -> bool | int | str:
    """Return a cell's value as TOML should hold it: as a boolean or a whole number if it reads as one, else as text."""
    text = str(as_written(value))
    if text in ("true", "false"):
        return text == "true"
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return path.resolve().as_posix()


def _moved(text: object, folders: Sequence[Path], folder: Path) -> object:
    """Return a strategy, or a list of them, with the paths of its files made relative to `folder`."""
    if not isinstance(text, str):
        return [_moved(each, folders, folder) for each in text] if isinstance(text, list) else text
    if ":" not in text and "," not in text:
        return text
    spec = parse_strategy(text, folders)
    if isinstance(spec, PluginSpec):
        home, module = spec.origin.folder, spec.origin.name
        file = Path(module) if spec.origin.source is not None else Path(home or "", f"{module.replace('.', '/')}.py")
        if home is None or not file.is_file():
            return text
        parameters = ",".join(f"{key}={toml_value(value)}" for key, value in spec.parameters)
        return f"{_relative(file, folder)}:{spec.class_name}:{parameters}".removesuffix(":")
    if not spec.files:
        return text
    name, written = re.split("[:,]", text, maxsplit=1)
    values = {key.lower(): value for key, value in split_parameters(written).items()}
    values |= {key: _relative(find_file(values[key], folders), folder) for key in ("weights", "net") if key in values}
    return f"{name}:{','.join(f'{key}={value}' for key, value in values.items())}"
