"""Every use of a part of Numba that is not its public API, which is `numba.types` and `numba.extending`.

After an upgrade of Numba, tests/core/compiler/test_numba_internals.py names whatever has gone.
"""

from collections.abc import Callable
from typing import Any

from numba.core import config
from numba.core.cgutils import get_or_insert_function, if_unlikely, memset, raw_memmove
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature

__all__ = [
    "Conversion",
    "get_or_insert_function",
    "global_compiler_lock",
    "infer_global",
    "memset",
    "raw_memmove",
    "signature",
]

# Typing


def template(key: Any, signature_for: Callable[..., Any]) -> Any:
    """Return a typing template. `signature_for` takes the types of a call's arguments, and gives None to refuse it."""

    def generic(_self: Any, args: Any, keywords: Any) -> Any:
        return None if keywords else signature_for(*args)

    return type("Template", (AbstractTemplate,), {"key": key, "generic": generic})


def declare(function: Any, signature_for: Callable[..., Any]) -> None:
    """Let compiled code call a function, with the signatures that `signature_for` gives."""
    infer_global(function)(template(function, signature_for))


def declare_attributes(owner: type, type_of: Callable[[Any, str], Any]) -> None:
    """Give a class of Numba types the attributes for which `type_of` returns a type."""
    members = {"key": owner, "generic_resolve": staticmethod(type_of)}
    infer_getattr(type("Attributes", (AttributeTemplate,), members))


def can_convert(given: Any, wanted: Any) -> bool:
    """Return whether Numba lets a value of one type pass for another."""
    return cpu_target.typing_context.can_convert(given, wanted) is not None


# Functions


class _IntermediateCode(JITCodeLibrary):
    """A function's LLVM IR, linked with that of all it calls. Numba neither optimises it as a whole nor emits it."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def translate(function: Callable[..., Any], declared: Any) -> Any:
    """Translate a function with this signature into LLVM IR."""
    flags, target = Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    library = _IntermediateCode(target.codegen(), function.__name__)
    return compile_extra(
        cpu_target.typing_context, target, function, declared.args, declared.return_type, flags, {}, library
    )


def symbol_of(translated: Any) -> str:
    """Return a translated function's name in LLVM."""
    return str(translated.fndesc.llvm_func_name)


def linked_module(translated: Any) -> tuple[Any, str]:
    """Return a copy of the LLVM module of a translated function, and the function's name in it."""
    return translated.library._get_module_for_linking().clone(), symbol_of(translated)


def target_options() -> dict[str, Any]:
    """Return the arguments of llvmlite's `create_target_machine` that Numba itself would use."""
    options = {"opt": int(config.OPT)}
    cpu_target.target_context.codegen()._customize_tm_options(options)
    return options


# Lowering


def call_translated(context: Any, builder: Any, translated: Any, declared: Any, args: Any) -> Any:
    """Emit a call to a translated function, and link its code into the caller's."""
    context.add_linking_libs([translated.library])
    return context.call_internal(builder, translated.fndesc, declared, args)


def call_address(context: Any, builder: Any, address: Any, declared: Any, args: Any) -> Any:
    """Emit a call to the compiled function at an address. Its exceptions pass through."""
    convention = context.call_conv
    function = builder.bitcast(address, convention.get_function_type(declared.return_type, declared.args).as_pointer())
    status, value = convention.call_function(builder, function, declared.return_type, declared.args, args)
    with if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return value


def raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    """Emit code that raises an error if the condition holds."""
    with if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))
