"""Teaches Numba `sim.core.scratch.unfilled`."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.extending import type_callable

from sim.core.compiler.lowering import WORD
from sim.core.compiler.types import RecordType
from sim.core.scratch import RUBBISH, unfilled

type_callable(unfilled)(lambda _context: lambda kind: RecordType(kind.typing_key))


@lower_builtin(unfilled, types.Function)
def _unfilled(_context: Any, builder: Any, sig: Any, _args: Any) -> Any:
    size = ctypes.sizeof(sig.return_type.ctype)
    with builder.goto_entry_block():
        words = builder.alloca(ir.ArrayType(WORD, size // 8 + 1))
    pointer = builder.bitcast(words, cgutils.voidptr_t)
    if config.BOUNDSCHECK:
        cgutils.memset(builder, pointer, WORD(size), RUBBISH)
    return pointer
