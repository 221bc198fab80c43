"""The modules that a plug-in imports from beside itself.

They are read with it, so that a run can keep copies of them and they can go to other machines.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sim.own_packages import PACKAGES

Sources = tuple[tuple[str, bytes], ...]
"""Each file's path within the folder, written with slashes, and its content."""
NEVER_LOCAL = {"sim", *sys.stdlib_module_names}
IMPORT_FUNCTIONS = ("import_module", "__import__")
SUBFOLDER = re.compile(r"[\w-]{1,100}(/[\w-]{1,100}){0,9}")
ANY_MODULE = "*"
"""Stands for a module whose name is worked out while the plug-in runs."""


def read_local_modules(folder: Path, names: Iterable[str]) -> Sources:
    """Return those of these modules that lie in the folder, and all that they import from it.

    A package is taken whole. Hidden files, such as those that macOS leaves on shared disks, are no modules.
    """
    sources: dict[str, bytes] = {}
    wanted, seen = set(names), set(NEVER_LOCAL)
    if (folder / "sim" / "own_packages.py").is_file():  # in a checkout, those folders are Parkbench's
        seen.update(PACKAGES)
    while wanted := wanted - seen:
        seen.add(name := wanted.pop())
        if name == ANY_MODULE:
            wanted.update(path.stem for path in folder.glob("*.py"))
            wanted.update(path.parent.name for path in folder.glob("*/__init__.py"))
            continue
        for path in (folder / f"{name}.py", *(folder / name).rglob("*.py")):
            if not any(part.startswith(".") for part in path.relative_to(folder).parts):
                with suppress(OSError):
                    sources[path.relative_to(folder).as_posix()] = source = path.read_bytes()
                    wanted.update(imported_by(source))
    return tuple(sorted(sources.items()))


def imported_by(source: bytes) -> Iterator[str]:
    """Yield the top-level names that the source imports anywhere. A fault in it is left for its import to report.

    In a source that uses `sys.path`, any text may name a folder to import from, which then counts as a package.
    """
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(IMPORT_FUNCTIONS):
                yield from _named_in(node)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and b"sys.path" in source:
                yield from filter(SUBFOLDER.fullmatch, [node.value.removeprefix("./").strip("/")])


def _named_in(call: ast.Call) -> Iterator[str]:
    """Yield what a call such as `import_module("helper")` or `import_module(f"styles.{name}")` may import."""
    match call.args:
        case [ast.Constant(str(name)), *_]:
            top = name.partition(".")[0]
        case [ast.JoinedStr([ast.Constant(str(start)), *_]), *_] if "." in start:
            top = start.partition(".")[0]
        case _:
            top = ""
    yield top if top.replace("-", "_").isidentifier() else ANY_MODULE
