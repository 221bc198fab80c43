"""A digest of what some code does, worked out from its source and from that of all that it names.

Comments, docstrings, error messages and layout do not count. Nor does the file that a definition is in, its own name,
or the names of the variables of a compiled function. Any other edit gives another digest, whether or not it has effect.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

Name = tuple[str, str]
"""This is a module, and a name at its top level. A method is named with its class, as in "Class.method"."""


@dataclass
class _Module:
    definitions: dict[str, list[ast.stmt]] = field(default_factory=dict)
    imports: dict[str, Name] = field(default_factory=dict)


class Sources:
    """Parses source files as they are needed, and digests the definitions in them."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        """`files` gives the source of each module that is followed. Whatever comes from another counts by its name."""
        self._files = files
        self._modules: dict[str, _Module] = {}

    def digest(self, roots: Iterable[Name], skipped: Iterable[str] = ()) -> str:
        """Return the digest of these definitions and of all that they reach, apart from the skipped names."""
        self._reached, self._skipped = list(dict.fromkeys(roots)), set(skipped)
        self._numbers = {name: number for number, name in enumerate(self._reached)}
        digest = hashlib.sha256()
        for module, name in self._reached:  # the list grows as definitions name others
            for statement in self._module(module).definitions[name]:
                digest.update("\0".join(self._words(statement, module, _variables_of(statement), True)).encode())
        return digest.hexdigest()[:16]

    def _words(self, node: object, module: str, variables: dict[str, str], is_top: bool = False) -> Iterator[str]:
        """Yield the tokens that stand for a node. Empty fields are left out, as versions of Python differ in those."""
        match node:
            case ast.Raise() | ast.Expr(ast.Constant(str())) | ast.Import() | ast.ImportFrom():
                yield from ["raise"] if isinstance(node, ast.Raise) else []
            case ast.Name(name):
                yield variables.get(name) or self._word_for(module, name)
            case ast.Attribute(ast.Name(owner), name) if inner := self._imported_module(module, owner):
                yield self._word_for(inner, name)
            case ast.arg(name, annotation) if name in variables:
                yield variables[name]
                yield from self._words(annotation, module, variables)
            case ast.AST():
                yield type(node).__name__
                for key, value in ast.iter_fields(node):
                    if value is not None and value != [] and not (is_top and key == "name"):
                        yield key
                        yield from self._words(value, module, variables)
                yield ")"
            case list():
                for each in node:
                    yield from self._words(each, module, variables)
            case _:
                yield repr(node)

    def _word_for(self, module: str, name: str) -> str:
        """Return the token for a name. A followed definition is known by the order in which it was reached."""
        while module in self._files and name not in self._skipped:
            found = self._module(module)
            if name in found.definitions:
                if (module, name) not in self._numbers:
                    self._numbers[module, name] = len(self._reached)
                    self._reached.append((module, name))
                return f"definition {self._numbers[module, name]}"
            if found.imports.get(name, (module, name)) == (module, name):
                break
            module, name = found.imports[name]
        return name

    def _imported_module(self, module: str, name: str) -> str | None:
        inner = ".".join(self._module(module).imports.get(name, ()))
        return inner if inner in self._files else None

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            self._modules[name] = _indexed(ast.parse(self._files[name].read_bytes()))
        return self._modules[name]


def _indexed(tree: ast.Module) -> _Module:
    module = _Module()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            module.imports |= {alias.asname or alias.name: (node.module or "", alias.name) for alias in node.names}
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef):
            methods = (each for each in statement.body if isinstance(each, ast.FunctionDef))
            module.definitions |= {f"{statement.name}.{method.name}": [method] for method in methods}
        is_named = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for name in [statement.name] if is_named else _assigned_in(statement):  # type: ignore[attr-defined]
            module.definitions.setdefault(name, []).append(statement)
    return module


def _assigned_in(statement: ast.stmt) -> list[str]:
    names = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return list(dict.fromkeys(names))


def _variables_of(statement: ast.stmt) -> dict[str, str]:
    """Number the variables of a compiled function. Its arguments are passed by position, so no name of one matters."""
    if not isinstance(statement, ast.FunctionDef) or "compiled" not in map(ast.unparse, statement.decorator_list):
        return {}
    names = dict.fromkeys([*(argument.arg for argument in statement.args.args), *_assigned_in(statement)])
    return {name: f"variable {number}" for number, name in enumerate(names)}
