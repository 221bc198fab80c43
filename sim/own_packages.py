"""Leaves the module names `strategies`, `analysis` and `reports` to users, whose own files often have them.

Parkbench's three folders of those names are loaded as `sim.strategies`, `sim.analysis` and `sim.reports`. Its source
still says `from analysis import topics`, so that editors and type checkers can follow it: each of its modules is
given an `__import__` that adds the `sim.`. Other code that imports one of the three names gets the user's module,
wherever that lies on the import path. Only if there is none does it get Parkbench's, as the tests and benchmarks do.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGES = ("strategies", "analysis", "reports")
PROJECT = str(Path(__file__).parents[1])


def install() -> None:
    """Put the finder in charge of these imports. `import sim` does this, before any module needs it."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


def import_own(name: str) -> ModuleType:
    """Import a module of Parkbench's by the name that its source uses, such as `strategies.catalog`."""
    return import_module(_own_name(name))


def source_name(module: str) -> str:
    """Return the name that the source uses for a loaded module, such as a function's `__module__`."""
    short = module.removeprefix("sim.")
    return short if _own_name(short) == module else module


def import_again(name: str) -> None:
    """Replace one of the three packages that was imported before `sim` with whatever the finder chooses."""
    del sys.modules[name]
    import_module(name)


def _own_name(name: str) -> str:
    return f"sim.{name}" if name.partition(".")[0] in PACKAGES else name


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    """Serve the import statements in Parkbench's modules.

    Two other callers arrive here, and must get the name as it is: a plug-in, which inherits the built-ins of the module
    that executes it, and C code such as pickle, which passes an empty `fromlist`.
    """
    is_statement = fromlist is None or bool(fromlist)
    is_ours = globals is not None and globals.get("__name__", "").startswith("sim.")
    if level or not (is_statement and is_ours) or _own_name(name) == name:
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(_own_name(name), globals, locals, fromlist)
    return module if fromlist else import_own(name.partition(".")[0])


class _OwnLoader(SourceFileLoader):
    """Loads a module of Parkbench's, with the `__import__` above."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
        super().exec_module(module)


class _AliasLoader(SourceFileLoader):
    """Gives a module of Parkbench's its short name as well, without loading it twice."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_own(self.name)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        if package == "sim" and rest:
            return _spec_with(_OwnLoader, name, [PROJECT] if rest in PACKAGES else path)
        if name in PACKAGES:
            return _users_spec(name) or _spec_with(_AliasLoader, name, [PROJECT])
        if package in PACKAGES and sys.modules.get(package) is sys.modules.get(_own_name(package)):
            return _spec_with(_AliasLoader, name, path)
        return None


def _spec_with(loader: type[SourceFileLoader], name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    spec = PathFinder.find_spec(name, path)
    if spec and spec.origin:
        spec.loader = loader(name, spec.origin)
    return spec


def _users_spec(name: str) -> ModuleSpec | None:
    """Ask the other finders, and leave out each folder of the import path that holds a copy of Parkbench."""
    folders = [folder for folder in sys.path if not Path(folder, "sim", "__init__.py").is_file()]
    others = (finder for finder in sys.meta_path if finder is not _Finder)
    specs = (finder.find_spec(name, folders) for finder in others)
    return next(filter(None, specs), None)
