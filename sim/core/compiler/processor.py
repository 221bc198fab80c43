"""Describes the processor that machine code is made for: this one, unless Numba's usual settings name another."""

import os
from typing import Any, NamedTuple

from llvmlite import binding as llvm


class Host(NamedTuple):
    triple: str
    name: str
    features: str
    settings: list[tuple[str, str]]


def host() -> Host:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    settings = [(name, os.getenv(name, "")) for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")]
    return Host(llvm.get_process_triple(), llvm.get_host_cpu_name(), features, settings)


def new_loader() -> Any:
    """Return an LLVM engine that loads machine code into this process, with its own namespace of symbols."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine, use_lmm=True)
