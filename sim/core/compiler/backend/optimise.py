"""A script that optimises an LLVM module and emits it as an object file, from standard input to standard output.

It runs in a process of its own, because LLVM keeps its options for the life of a process and cannot unset them. Set in
the user's process, they would change how the user's own Numba code is compiled.
"""

import pickle
import sys
from typing import Any

from llvmlite import binding as llvm


def optimise(bitcode: bytes, target: dict[str, Any], llvm_options: list[str], vectorise_loops: bool) -> bytes:
    """Return the object file of a module. `target` holds the arguments of `create_target_machine`."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    for option in llvm_options:
        llvm.set_option("parkbench", option)
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(**target)
    tuning = llvm.create_pipeline_tuning_options(speed_level=target["opt"])
    tuning.loop_vectorization, tuning.slp_vectorization = vectorise_loops, False
    module, passes = llvm.parse_bitcode(bitcode), llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(optimise(*pickle.load(sys.stdin.buffer)))
