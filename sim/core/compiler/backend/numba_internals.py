"""Every use of a part of Numba that is not its public API, which is `numba.types` and `numba.extending`.

After an upgrade of Numba, tests/core/compiler/test_numba_internals.py names whatever has gone.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from numba.core import config, typed_passes, untyped_passes
from numba.core.cgutils import get_or_insert_function, if_unlikely, memset, normalize_ir_text, raw_memmove
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, Flags
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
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
    """A function's LLVM IR, as text. Numba neither optimises it, nor links it with what it calls, nor emits it."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.texts: list[str] = []
        self.called: dict[Any, None] = {}

    def add_ir_module(self, module: Any) -> None:
        self.texts.append(normalize_ir_text(str(module)))

    def add_linking_library(self, library: Any) -> None:
        self.called[library] = None


class _RememberingTypes:
    """Stands in for Numba's typing context, which would work out the type of the same call again and again."""

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        return _type_of_call(function, tuple(args), tuple(dict(keywords).items()))


@cache
def _type_of_call(function: Any, args: Any, keywords: Any) -> Any:
    return cpu_target.typing_context.resolve_function_type(function, args, dict(keywords))


PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.NativeLowering,
)
"""Numba's other passes are for what compiled code never has, such as closures, arrays and reference counts."""


class _ShortPipeline(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = PassManager("parkbench")
        for each in PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]


class Translated(NamedTuple):
    """A function that has been translated into LLVM IR."""

    descriptor: Any
    code: _IntermediateCode

    @property
    def symbol(self) -> str:
        """The function's name in LLVM."""
        return str(self.descriptor.llvm_func_name)


def translate(function: Callable[..., Any], declared: Any) -> Translated:
    """Translate a function with this signature into LLVM IR."""
    flags, code = Flags(), _IntermediateCode(function.__name__)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    contexts = _RememberingTypes(), cpu_target.target_context
    pipeline = _ShortPipeline(*contexts, code, declared.args, declared.return_type, flags, {})
    return Translated(pipeline.compile_extra(function).fndesc, code)


def modules_of(translated: Translated) -> tuple[list[str], list[bytes]]:
    """Return the IR of a function and of all that it calls: ours as text, and then Numba's own as bitcode."""
    reached = [translated.code]
    for library in reached:
        reached += [called for called in getattr(library, "called", ()) if called not in reached]
    texts = [text for library in reached for text in getattr(library, "texts", ())]
    return texts, [_bitcode_of(library) for library in reached if not isinstance(library, _IntermediateCode)]


@cache
def _bitcode_of(library: Any) -> bytes:
    return bytes(library._get_module_for_linking().as_bitcode())


def target_options() -> dict[str, Any]:
    """Return the arguments of llvmlite's `create_target_machine` that Numba itself would use."""
    options = {"opt": int(config.OPT)}
    cpu_target.target_context.codegen()._customize_tm_options(options)
    return options


# Lowering


def call_translated(context: Any, builder: Any, translated: Translated, declared: Any, args: Any) -> Any:
    """Emit a call to a translated function, and note that the caller needs its code."""
    context.add_linking_libs([translated.code])
    return context.call_internal(builder, translated.descriptor, declared, args)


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
