"""Compiles an entry point, with all that it calls, into an object file that needs nothing of Numba's to run."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from sim.core.compiler.backend import optimise
from sim.core.compiler.backend.functions import RARE_SYMBOLS, register_everything, translated
from sim.core.compiler.backend.numba_internals import global_compiler_lock, linked_module, target_options

RUNTIME_PREFIXES = ("NRT_", "numba", "Py", "_Py", "_Z")
"""The names of Numba's and Python's own functions start with these."""

# The loops of a board game run a handful of times, and its branches are hard to predict. No result depends on these.
VECTORISE_LOOPS = False
LLVM_OPTIONS = ["-unroll-runtime=false", "-inline-threshold=800"]
if llvm.get_process_triple().startswith("x86"):
    LLVM_OPTIONS.append("-x86-cmov-converter=false")


def emit(function: Callable[..., Any], symbol: str) -> bytes:
    """Return an object file in which the function is named `symbol`."""
    with global_compiler_lock:
        register_everything()
        module, name = linked_module(translated(function))
        for each in (*module.functions, *module.global_variables):
            if each.name == name:
                each.name, each.linkage = symbol, llvm.Linkage.external
            elif not each.is_declaration:
                each.linkage = llvm.Linkage.internal
            if each.name in RARE_SYMBOLS:
                each.add_function_attribute("noinline")
                each.add_function_attribute("cold")
        _refuse_runtime_calls(function, module)
        job = (module.as_bitcode(), target_options(), LLVM_OPTIONS, VECTORISE_LOOPS)
    return subprocess.run(
        [sys.executable, "-P", optimise.__file__],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(Path(llvmlite.__file__).parents[1])},
        start_new_session=True,  # so that Ctrl-C reaches this process alone, which decides whether to stop
        check=True,
    ).stdout


def _refuse_runtime_calls(function: Callable[..., Any], module: Any) -> None:
    for each in module.functions:
        if each.is_declaration and each.name.startswith(RUNTIME_PREFIXES):
            raise TypeError(f"{function.__name__} needs {each.name}. Use only numbers, records and constant messages.")
