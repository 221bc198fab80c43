"""The decorators that mark functions for the compiler, and the two environment variables that say how they run."""

import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

MARKED: list[Callable[..., Any]] = []
RARE: list[Callable[..., Any]] = []
LEFT_OUT: list[Callable[..., None]] = []
UNCOMPILED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
"""True if marked functions run as plain Python."""
BOUNDS_CHECKED = os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")
"""True if machine code checks every index, and every store into a narrow field."""


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function as callable from compiled code. Its annotations are its one signature."""
    MARKED.append(function)
    return function


def rarely_called(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a large `@compiled` function that most games never call out of its callers, which it would slow."""
    RARE.append(function)
    return function


def uncompiled_only(function: Callable[P, None]) -> Callable[P, None]:
    """Mark a function whose calls are left out of machine code. They run only when the caller runs as plain Python."""
    LEFT_OUT.append(function)
    return function
