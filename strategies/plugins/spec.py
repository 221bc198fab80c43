"""A plug-in as a config names it."""

import ast
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sim.core.datatypes.records import Record
from sim.core.errors import InputError
from strategies.contract import GameHeuristics, Strategy
from strategies.parameters import Value, find_file, read_value, split_parameters
from strategies.plugins.data_files import watching
from strategies.plugins.faults import PluginError, guard_user_code
from strategies.plugins.loading import Origin
from strategies.plugins.local_modules import imported_by, read_local_modules
from strategies.plugins.plugin import Plugin
from strategies.plugins.seat import make_python_seat
from strategies.spec import Spec


class PluginSpec(Spec):
    """A user's strategy class, with its source and its parameters."""

    summary = "A class of your own, written in Python."

    origin: Origin
    class_name: str
    parameters: tuple[tuple[str, Value], ...] = ()
    known_place: str | None = None

    def load(self) -> Plugin:
        """Import the plug-in, which runs the user's code."""
        try:
            with guard_user_code():
                return Plugin(self.origin, self.class_name, dict(self.parameters))
        except PluginError as error:
            raise InputError(str(error)) from None

    def check(self, heuristics: GameHeuristics) -> None:
        try:
            with watching(self.origin):
                plugin = self.load()
            with guard_user_code(), watching(self):
                plugin.create()
        except PluginError as error:
            raise InputError(str(error)) from None

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        """Return the strategy. None of the user's code runs until a process plays with it."""
        return make_python_seat(self.load, heuristics.game, tables)

    def for_remote(self) -> "PluginSpec":
        """Return the spec as another machine needs it, which has none of this one's files."""
        return self.model_copy(
            update={"origin": replace(self.origin, is_remote=True), "known_place": self.load().place}
        )

    def crash_error(self, how: str) -> PluginError:
        """Return the error to report when a process ended while this plug-in had a move to choose."""
        problem = f"the process of {self.class_name} {how}. Look there for a crash or for too much use of memory."
        return PluginError(self.known_place or self.load().place, problem)

    @property
    def effort(self) -> int:
        return 50

    @property
    def files(self) -> Mapping[str, bytes]:
        return self.origin.files


def parse_file(written: str, class_name: str | None, parameters: str, folders: Sequence[Path]) -> PluginSpec:
    """Return the spec of a plug-in that is named by its file, which is looked for in the folders."""
    path = find_file(written, folders).resolve()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path} ({str(error.strerror).lower()}). Check that you can open it.") from None
    if class_name is None:
        raise InputError(f'name the class after the file, as in "{written}:{_a_class_in(source)}".')
    return stored_plugin(path, source, class_name, parameters)


def stored_plugin(path: Path, source: bytes, class_name: str, parameters: str) -> PluginSpec:
    """Return the spec of a plug-in whose source has been read."""
    origin = Origin(str(path), str(path.parent), source, read_local_modules(path.parent, imported_by(source)))
    return PluginSpec(origin=origin, class_name=class_name, parameters=_values(parameters))


def parse_module(module: str, class_name: str, parameters: str, folders: Sequence[Path]) -> PluginSpec:
    """Return the spec of a plug-in that is named by its module. One that is not installed may lie in the folders."""
    top, home = module.partition(".")[0], None
    with suppress(StopIteration, OSError):
        home = next(str(at.resolve()) for at in folders if (at / f"{top}.py").is_file() or (at / top).is_dir())
    origin = Origin(module, home, local_modules=read_local_modules(Path(home), [top]) if home else ())
    return PluginSpec(origin=origin, class_name=class_name, parameters=_values(parameters))


def _values(parameters: str) -> tuple[tuple[str, Value], ...]:
    written = parameters.strip(":, \t")
    if written and "=" not in written:
        raise InputError(f'"{written}" is neither a class nor a parameter. Write it as in "my_bot.py:Greedy:depth=2".')
    return tuple(sorted((key, read_value(value)) for key, value in split_parameters(parameters).items()))


def _a_class_in(source: bytes) -> str:
    with suppress(SyntaxError, ValueError):
        for node in reversed(ast.parse(source).body):
            if isinstance(node, ast.ClassDef):
                return node.name
    return "Greedy"
