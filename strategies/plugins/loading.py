"""Imports a plug-in's file or module, and the helper modules beside it."""

import hashlib
import importlib
import linecache
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from strategies.plugins.local_modules import Sources

INSTALLED = ("site-packages", "dist-packages")
"""The names of the folders in which installed packages lie."""
_folders: list[str] = []
"""The folders that were added to the import path, behind all that is installed."""
_helpers: set[str] = set()
"""The modules that the last plug-in imported from its folder."""


@dataclass(frozen=True)
class Origin:
    """Where a plug-in's code comes from."""

    name: str
    """The path of a file, or the name of a module."""
    folder: str | None
    """Where its helper modules are."""
    source: bytes | None = field(default=None, repr=False)
    """A file's content, which is what plays even if the file changes or is on another machine."""
    local_modules: Sources = field(default=(), repr=False)
    """The modules that it imports from its folder, as they were read."""
    is_remote: bool = False
    """Whether this is another machine. There the folder is only a name, and `local_modules` stands in for it."""

    @property
    def files(self) -> dict[str, bytes]:
        """The content of its own file and of the modules beside it, by their relative paths."""
        own = {} if self.source is None else {Path(self.name).name: self.source}
        return own | {name: source for name, source in self.local_modules if name not in own}


class _RemoteFinder(MetaPathFinder, Loader):
    """Finds the modules that came with the last plug-in from another machine, behind all that is installed."""

    def __init__(self) -> None:
        self._folder, self._sources = "", dict[str, bytes]()
        self._found: set[str] = set()

    def serve(self, origin: Origin) -> None:
        if (origin.folder or "", dict(origin.local_modules)) != (self._folder, self._sources):
            self._folder, self._sources = origin.folder or "", dict(origin.local_modules)
            while self._found:
                sys.modules.pop(self._found.pop(), None)
        if self not in sys.meta_path:
            sys.meta_path.append(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        file = next((file for file in (f"{stem}/__init__.py", f"{stem}.py") if file in self._sources), None)
        if file is None and not any(other.startswith(f"{stem}/") for other in self._sources):
            return None
        self._found.add(name)
        return ModuleSpec(name, self, loader_state=file, is_package=file != f"{stem}.py")

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (file := module.__spec__.loader_state):
            _execute(module, str(Path(self._folder, file)), self._sources[file])


class _SourceLoader(SourceFileLoader):
    """Loads a module from the given source, whatever its file or Python's cached bytecode holds by now."""

    def __init__(self, name: str, path: str, source: bytes) -> None:
        super().__init__(name, path)
        self._source = source

    def exec_module(self, module: ModuleType) -> None:
        _execute(module, self.path, self._source)


class _SnapshotFinder(MetaPathFinder):
    """Makes the modules beside a plug-in on this machine play as they were read, which is how the run records them.

    Otherwise a process that starts or imports late would play an edit that was made in the middle of a run.
    """

    def __init__(self) -> None:
        self._folder, self._last = "", dict[Path, bytes]()
        self._sources: dict[Path, bytes] = {}
        self._found: set[str] = set()

    def serve(self, folder: str, beside: Sources) -> None:
        sources = {Path(folder, file).resolve(): source for file, source in beside}
        if sources != self._last:
            self._folder, self._last = folder, sources
            self._sources |= sources
            while self._found:
                sys.modules.pop(self._found.pop(), None)
        if sources and self not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if not any(name.rpartition(".")[2] in (file.stem, file.parent.name) for file in self._sources):
            return None
        spec = PathFinder.find_spec(name, path)
        if path is None and not (spec and is_installed(Path(spec.origin or ""))):
            # Another user's folder may be earlier on the path, with a module of the same name.
            spec = PathFinder.find_spec(name, [self._folder]) or spec
        if not spec or not spec.origin or (file := Path(spec.origin).resolve()) not in self._sources:
            return None
        self._found.add(name)
        spec.loader = _SourceLoader(name, spec.origin, self._sources[file])
        return spec


_remote_finder, _snapshot_finder = _RemoteFinder(), _SnapshotFinder()


def is_installed(file: Path) -> bool:
    """Return whether a file belongs to Python, or to an installed package."""
    return file.is_relative_to(Path(sys.base_prefix, "lib")) or any(part in INSTALLED for part in file.parts)


def load_module(origin: Origin) -> ModuleType:
    """Import a plug-in's module. This raises whatever the user's code raises."""
    if origin.is_remote:
        _remote_finder.serve(origin)
    elif origin.folder is not None:
        _put_on_path(origin.folder)
        _snapshot_finder.serve(origin.folder, origin.local_modules)
    return _load_once(origin)


@cache
def _load_once(origin: Origin) -> ModuleType:
    with _helpers_from(None if origin.is_remote else origin.folder):
        return importlib.import_module(origin.name) if origin.source is None else _run(origin.name, origin.source)


def _run(path: str, source: bytes) -> ModuleType:
    """Run a source as a module with a unique name, since the file may be called `strategies.py` or `random.py`."""
    module = ModuleType(f"parkbench_plugin_{hashlib.sha256(repr(path).encode() + source).hexdigest()[:16]}")
    sys.modules[module.__name__] = module
    _execute(module, path, source)
    return module


def _execute(module: ModuleType, path: str, source: bytes) -> None:
    code = compile(source, path, "exec", dont_inherit=True)
    module.__file__ = path
    linecache.cache[path] = (len(source), None, decode_source(source).splitlines(keepends=True), path)
    exec(code, vars(module))


def _put_on_path(folder: str) -> None:
    """Put the folder behind all that is installed, and ahead of the folders of other plug-ins."""
    if folder in _folders or folder not in sys.path:
        others = [other for other in _folders if other != folder]
        sys.path[:] = [*(entry for entry in sys.path if entry not in _folders), folder, *others]
        _folders[:] = [folder, *others]


@contextmanager
def _helpers_from(folder: str | None) -> Iterator[None]:
    """Forget the last plug-in's helper modules and note this one's, since each may have its own `helper.py`."""
    while _helpers:
        sys.modules.pop(_helpers.pop(), None)
    importlib.invalidate_caches()
    known = set(sys.modules)
    try:
        yield
    finally:
        new = set(sys.modules) - known
        if folder in _folders:
            beside = {name for name in new if _is_in(Path(folder), name)}
            _helpers.update(name for name in new if name.partition(".")[0] in beside)


def _is_in(folder: Path, name: str) -> bool:
    spec = getattr(sys.modules.get(name), "__spec__", None)
    places = [] if spec is None else spec.submodule_search_locations or [spec.origin]
    return any(place and Path(place).parent == folder for place in places)
