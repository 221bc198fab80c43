"""Lets compiled code call back into Python.

Machine code cannot carry a Python exception. So a callback keeps its own and answers FAILED, its compiled caller raises
`CallbackError`, and `native` raises the kept exception in the place of that.
"""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

FAILED = -1
"""A callback returns this after its function has raised an exception."""

# How Numba calls a function without parameters: with places for the result and for an error. 0 means no error.
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p)
_kept = threading.local()


class CallbackError(Exception):
    """Compiled code raises this when a callback returns FAILED."""


class Callback:
    """A Python function that can fill a `Callable[[], int]` field of a record. Its result is never negative."""

    def __init__(self, function: Callable[[], int]) -> None:
        def enter(result: Any, _error: int) -> int:
            try:
                result[0] = function()
            except BaseException as error:
                _kept.error, result[0] = error, FAILED
            return 0

        self._function, self._entry = function, _ENTRY(enter)
        self.address = ctypes.addressof(self._entry)  # of the slot that points at the code

    def __call__(self) -> int:
        return self._function()


def take_error() -> BaseException:
    """Return the exception of the last callback that failed on this thread."""
    error: BaseException = vars(_kept).pop("error")
    return error
