"""Lets Python call machine code.

Numba's functions take a place for the result and one for an error before their own arguments, and answer above 0 if
they have raised one.
"""

import ctypes
import pickle
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from sim.core.compiler.callbacks import take_error
from sim.core.compiler.entries import fill_slots, load_entry

VALUES: dict[Any, Any] = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}


class _Raised(ctypes.Structure):
    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


_ErrorPlace = ctypes.POINTER(_Raised)


@cache
def caller_of(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a Python function that runs this function's machine code without the interpreter lock."""
    hints = dict(function.__annotations__)
    returned = hints.pop("return")
    result_type = ctypes.c_void_p if returned is None else _ctype_of(returned)
    places: list[Any] = [ctypes.POINTER(result_type), ctypes.POINTER(_ErrorPlace)]
    entry = ctypes.CFUNCTYPE(ctypes.c_int32, *places, *map(_ctype_of, hints.values()))(load_entry(function))

    def call(*args: Any) -> Any:
        fill_slots()
        result, error = result_type(), _ErrorPlace()
        if entry(result, error, *args) > 0:
            raise _exception(error.contents) if error else take_error()
        return None if returned is None else result.value

    return call


def _ctype_of(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        base, detail = get_args(hint)
        return ctypes.c_uint64 if detail == "unsigned" else _ctype_of(base)
    return VALUES.get(hint) or ctypes.POINTER(hint)


def _exception(raised: _Raised) -> BaseException:
    kind, args, _place = pickle.loads(ctypes.string_at(raised.pickled, raised.size))
    error: BaseException = kind(*args)
    return error
