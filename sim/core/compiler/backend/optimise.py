"""A script that links LLVM modules, optimises them and emits an object file, from standard input to standard output.

It runs in a process of its own, because LLVM keeps its options for the life of a process and cannot unset them. Set in
the user's process, they would change how the user's own Numba code is compiled.
"""

import os
import pickle
import sys
from typing import Any

from llvmlite import binding as llvm

NICENESS = 5
"""Several of these processes may run beside the one that translates, which has the most to do and so goes first."""


def link(texts: list[str], libraries: list[bytes], entry: str, symbol: str, rare: set[str]) -> Any:
    """Return one module, which shows only the function `entry`, as `symbol`. The rare functions are never inlined."""
    modules = [llvm.parse_assembly(text) for text in texts]
    while len(modules) > 1:  # in pairs, since each step takes time in proportion to the size of both modules
        first, second, *modules = modules
        first.link_in(second)
        modules.append(first)
    (module,) = modules
    for library in libraries:
        module.link_in(llvm.parse_bitcode(library))
    module.verify()
    for each in (*module.functions, *module.global_variables):
        if each.name == entry:
            each.name, each.linkage = symbol, llvm.Linkage.external
        elif not each.is_declaration:
            each.linkage = llvm.Linkage.internal
        if each.name in rare:
            each.add_function_attribute("noinline")
            each.add_function_attribute("cold")
    return module


def optimise(module: Any, target: dict[str, Any], llvm_options: list[str], vectorise_loops: bool) -> bytes:
    """Return the object file of a module. `target` holds the arguments of `create_target_machine`."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    for option in llvm_options:
        llvm.set_option("parkbench", option)
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(**target)
    tuning = llvm.create_pipeline_tuning_options(speed_level=target["opt"])
    tuning.loop_vectorization, tuning.slp_vectorization = vectorise_loops, False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    parts, settings = pickle.load(sys.stdin.buffer)
    linked = link(*parts)
    code = optimise(linked, *settings)
    pickle.dump(([each.name for each in linked.functions if each.is_declaration], code), sys.stdout.buffer)
