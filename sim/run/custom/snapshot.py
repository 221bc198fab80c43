"""Takes snapshots of a designer's game object, and finds the line of their code that changes one."""

import sys
from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum
from random import Random
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from sim.run.custom.tables import GameRow

PLAIN = (int, float, str, bytes, range, GameRow, Enum, type(None))
CACHE = "cache"
"""An attribute with this in its name is no part of the state."""


class OtherGeneratorError(Exception):
    """The game holds a random generator that Parkbench did not give it."""


def snapshot(game: object, rng: Random) -> object:
    """Return a value that is equal for equal states. The class's own attributes count, since all games share them."""
    within: set[int] = set()

    def of(value: Any) -> object:
        if isinstance(value, PLAIN):
            return value
        if value is rng or id(value) in within or callable(value) or isinstance(value, ModuleType):
            return None
        if isinstance(value, Random | np.random.Generator | np.random.RandomState):
            raise OtherGeneratorError
        within.add(id(value))
        if isinstance(value, np.ndarray):
            found: object = of(value.tolist())
        elif isinstance(value, Mapping):  # a defaultdict gains empty entries by being read
            is_lazy = hasattr(value, "default_factory")
            found = frozenset((of(key), of(each)) for key, each in value.items() if each or not is_lazy)
        elif isinstance(value, set | frozenset):
            found = frozenset(map(of, value))
        elif isinstance(value, list | tuple | deque | bytearray):
            found = tuple(map(of, value))
        else:
            found = value.item() if isinstance(value, np.generic) else of(_attributes(value))
        within.remove(id(value))
        return found

    shared = {name: each for name, each in vars(type(game)).items() if isinstance(each, list | dict | set)}
    return of(game), of({name: each for name, each in shared.items() if CACHE not in name.lower()}), rng.getstate()


def _attributes(value: object) -> dict[str, object]:
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
    names = [*getattr(value, "__dict__", ()), *slots]
    return {name: getattr(value, name, None) for name in names if CACHE not in name.lower() and name[:2] != "__"}


def line_that_changes(watched: Callable[[], object], action: Callable[[], object], file: str) -> str:
    """Do the action, and return the file and the first line of it that changes what is watched, if there is one."""
    before, line, found = watched(), 0, 0

    def trace(frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal line, found
        if frame.f_code.co_filename != file or found:
            return None
        if line and watched() != before:
            found = line
        line = frame.f_back.f_lineno if event == "return" and frame.f_back else frame.f_lineno
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(outer)
    return f"{file}, line {found}" if found else ""
