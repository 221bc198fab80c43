"""Compiling an entry point, with all that it calls, as one program that needs nothing of Numba's to run."""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from sim.core.compiler.helpers import register_everything, translate

RUN_TIME = ("NRT_", "numba", "Py", "_Py", "_Z")
"""How the names of Numba's and Python's own functions start."""


@cache
def _tune() -> None:
    """The loops of a board game run a handful of times, and its branches are hard to predict.

    LLVM keeps these settings for the whole process. They change no result.
    """
    options = ["-unroll-runtime=false", "-inline-threshold=800"]
    if llvm.get_process_triple().startswith("x86"):
        options.append("-x86-cmov-converter=false")
    for option in options:
        llvm.set_option("parkbench", option)


def emit(function: Callable[..., Any], symbol: str) -> bytes:
    """An object file in which the function has this name."""
    with global_compiler_lock:
        _tune()
        register_everything()
        translated, generator = translate(function), cpu_target.target_context.codegen()
        module = translated.library._get_module_for_linking().clone()
        for each in (*module.functions, *module.global_variables):
            if each.name == translated.fndesc.llvm_func_name:
                each.name, each.linkage = symbol, llvm.Linkage.external
            elif not each.is_declaration:
                each.linkage = llvm.Linkage.internal
        passes, builder = generator._module_pass_manager(loop_vectorize=False)
        passes.run(module, builder)
        if needed := [each.name for each in module.functions if each.is_declaration and each.name.startswith(RUN_TIME)]:
            raise TypeError(f"{function.__name__} needs {needed[0]}. Use only numbers, records and constant messages.")
        return bytes(generator._tm.emit_object(module))
