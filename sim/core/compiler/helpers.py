"""Calls between `@compiled` functions.

Numba would optimise each function and emit its machine code, then do both again in every caller. Here a called
function stops at LLVM's intermediate form, once, and only the entry point that links it is optimised and emitted.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.imputils import lower_builtin
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global

from sim.core.compiler import MARKED, exact_vectors, scratch, vectors  # noqa: F401 (importing them teaches Numba)
from sim.core.compiler.lowering import allow_on_stack, fits
from sim.core.compiler.types import signature_of
from sim.core.datatypes.records import Record


class _Unemitted(JITCodeLibrary):
    """A function's intermediate form, linked with that of all it calls."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@cache
def translate(function: Callable[..., Any]) -> Any:
    """Into LLVM's intermediate form. Call `register_everything` first."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    declared, target = signature_of(function), cpu_target.target_context
    library = _Unemitted(target.codegen(), function.__name__)
    return compiler.compile_extra(
        cpu_target.typing_context, target, function, declared.args, declared.return_type, flags, {}, library
    )


@cache
def _allow_calls(function: Callable[..., Any]) -> None:
    declared = signature_of(function)

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            return declared if not keywords and fits(self.context, args, declared) else None

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        translated = translate(function)
        context.add_linking_libs([translated.library])
        return context.call_internal(builder, translated.fndesc, sig, args)


def _subclasses(base: Any) -> Iterator[Any]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)


def register_everything() -> None:
    """Make every marked function and every record class known to Numba."""
    for function in MARKED:
        _allow_calls(function)
    for record in _subclasses(Record):
        allow_on_stack(record)
