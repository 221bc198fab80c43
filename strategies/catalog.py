"""Turns the text that names a strategy into its spec."""

import re
from collections.abc import Sequence
from pathlib import Path

from sim.core.errors import InputError, unknown
from strategies.built_in import STRATEGIES, parse_built_in
from strategies.plugins.spec import PluginSpec, parse_file, parse_module
from strategies.spec import Spec

ENTRY_POINTS = "parkbench.strategies"

DOTTED = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
PARAMETERS = r"\s*(?:[:,](?P<parameters>.*))?"
NAME_AND_PARAMETER = re.compile(r"[^/\\]*?[:,]\s*[\w-]+\s*=")
FILE = re.compile(rf"(?P<file>.*?\.py[\"']?)\s*(?::\s*(?P<name>{DOTTED}))?{PARAMETERS}", re.IGNORECASE | re.DOTALL)
MODULE = re.compile(rf"(?P<module>{DOTTED})\s*:\s*(?P<name>{DOTTED}){PARAMETERS}", re.DOTALL)


def parse_strategy(text: str, folders: Sequence[Path] = (Path(),)) -> Spec:
    """Return the spec that the text names. Files are looked for in the folders, and are read but not run."""
    name, parameters = (part.strip() for part in re.split("[:,]", f"{text}:", maxsplit=1))
    if name.lower() in STRATEGIES:
        return parse_built_in(name.lower(), parameters, folders)
    if (found := FILE.fullmatch(text.strip())) and not NAME_AND_PARAMETER.match(found["file"]):
        return parse_file(found["file"], found["name"], found["parameters"] or "", folders)
    if found := MODULE.fullmatch(text.strip()):
        return parse_module(found["module"], found["name"], found["parameters"] or "", folders)
    return _parse_installed(name, parameters)


def installed_plugins() -> dict[str, str]:
    """Return the `module:Class` of each installed plug-in by its name in lower case, importing none."""
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    found = {entry.name.lower(): entry.value for entry in entry_points(group=ENTRY_POINTS)}
    return {name: found[name] for name in sorted(found) if name not in STRATEGIES}


def _parse_installed(name: str, parameters: str) -> PluginSpec:
    installed = installed_plugins()
    if name.lower() not in installed:
        problem = unknown("strategy", name, [*STRATEGIES, *installed])
        raise InputError(f'{problem} Name one of your own as in "my_bot.py:Greedy".')
    target = installed[name.lower()]
    found = MODULE.match(target)
    if not found:
        raise InputError(f'the installed plug-in "{name}" points at "{target}". Its entry point must be module:Class.')
    return parse_module(found["module"], found["name"], parameters, ())
