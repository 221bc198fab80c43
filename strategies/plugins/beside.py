"""The modules that a plug-in imports from beside itself. They are read with it, and so can go to other machines."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

Sources = tuple[tuple[str, bytes], ...]
"""Each file's path within the folder, written with slashes, and its content."""
NEVER_BESIDE = {"sim", "strategies", "analysis", "reports", *sys.stdlib_module_names}


def read_beside(folder: Path, names: Iterable[str]) -> Sources:
    """Those of these modules that lie in the folder, and all that they import from it. A package is taken whole."""
    sources: dict[str, bytes] = {}
    wanted, seen = set(names), set(NEVER_BESIDE)
    while wanted := wanted - seen:
        seen.add(name := wanted.pop())
        for path in (folder / f"{name}.py", *(folder / name).rglob("*.py")):
            with suppress(OSError):
                sources[path.relative_to(folder).as_posix()] = source = path.read_bytes()
                wanted.update(imported_by(source))
    return tuple(sorted(sources.items()))


def imported_by(source: bytes) -> Iterator[str]:
    """The top-level names in its import statements. A fault in the source is left for its import to report."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
