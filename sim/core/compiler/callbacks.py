"""Lets compiled code call back into Python.

Machine code cannot carry a Python exception. So a callback keeps its own, and tells its caller that it has raised one
without saying which. That passes up through the compiled code, and `native` then raises the kept exception.
"""

import ctypes
import inspect
import threading
from collections.abc import Callable
from typing import Any

RETURNED, RAISED = 0, 1
RESULTS: dict[Any, Any] = {None: ctypes.c_int64, int: ctypes.c_int64, bool: ctypes.c_bool}
_kept = threading.local()


class Callback:
    """A Python function that can fill a `Callable` field of a record. It is given each record as its address."""

    def __init__(self, function: Callable[..., Any]) -> None:
        signature = inspect.signature(function)
        result_at = RESULTS[signature.return_annotation].from_address

        def enter(result: int, error: int, *arguments: int) -> int:
            try:
                if (value := function(*arguments)) is not None:
                    result_at(result).value = value
            except BaseException as raised:
                _kept.error, ctypes.c_void_p.from_address(error).value = raised, None
                return RAISED
            return RETURNED

        # Numba passes places for the result and for an error before the function's own arguments.
        entry_type = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_int64] * (2 + len(signature.parameters)))
        self._function, self._entry = function, entry_type(enter)
        self.address = ctypes.addressof(self._entry)  # of the slot that points at the code

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*(each if isinstance(each, int) else ctypes.addressof(each) for each in arguments))


def take_error() -> BaseException:
    """Return the exception of the last callback that failed on this thread."""
    error: BaseException = vars(_kept).pop("error")
    return error
