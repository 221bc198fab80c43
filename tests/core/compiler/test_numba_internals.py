"""The parts of Numba that are not public are used in one module, and all of them still exist."""

import ast
import subprocess
import sys
from pkgutil import resolve_name

from tests.support import PROJECT

INTERNALS = PROJECT / "sim/core/compiler/backend/numba_internals.py"
PUBLIC = ("numba.types", "numba.extending.")
ATTRIBUTES = {
    "numba.core.config": "OPT",
    "numba.core.codegen:JITCodeLibrary": "add_ir_module add_linking_library _get_module_for_linking",
    "numba.core.codegen:JITCPUCodegen": "_customize_tm_options",
    "numba.core.compiler:Flags": "no_compile no_cpython_wrapper no_cfunc_wrapper error_model",
    "numba.core.compiler:CompilerBase": "define_pipelines compile_extra",
    "numba.core.compiler:_LowerResult": "fndesc",
    "numba.core.compiler_machinery:PassManager": "add_pass finalize",
    "numba.core.untyped_passes": "TranslateByteCode FixupArgs IRProcessing GenericRewrites ReconstructSSA",
    "numba.core.typed_passes": "NopythonTypeInference PreLowerStripPhis NativeLowering",
    "numba.core.funcdesc:FunctionDescriptor": "llvm_func_name",
    "numba.core.registry:cpu_target.typing_context": "can_convert resolve_function_type",
    "numba.core.cpu:CPUContext": "codegen add_linking_libs call_internal cast",
    "numba.core.registry:cpu_target.target_context.call_conv": (
        "get_function_type call_function return_status_propagate return_user_exc"
    ),
    "numba.core.typing.templates:AttributeTemplate": "generic_resolve",
}
"""The attributes that the module uses or overrides, by their owner."""

USERS_CODE = """
import re
import numba
from sim.core.datatypes.streams import scramble

def assembly():
    @numba.njit("float64(float64[:])")
    def mixed(numbers):
        total = 0.0
        for number in numbers:
            total = total * 0.5 + number * (number > 1)
        return total
    code = mixed.inspect_asm(mixed.signatures[0])
    return [line.split()[0] for line in code.splitlines() if re.match(r"\\t[a-z]", line)]

before = assembly()
from sim.core.compiler.backend.emit import emit
emit(scramble, "entry_point")
print(len(before), assembly() == before)
"""


def numba_imports(path):
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return [name for name in names if name.partition(".")[0] == "numba"]


def exists(name):
    try:
        resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_numba_still_has_every_private_name_that_we_use():
    attributes = [f"{owner}.{name}" for owner, names in ATTRIBUTES.items() for name in names.split()]
    assert "numba.core.compiler.CompilerBase" in numba_imports(INTERNALS)
    assert [name for name in (*numba_imports(INTERNALS), *attributes) if not exists(name)] == []


def test_no_other_module_imports_a_private_name_of_numba():
    folders = ("sim", "strategies", "analysis", "reports", "benchmarks")
    paths = [path for folder in folders for path in (PROJECT / folder).rglob("*.py") if b"numba" in path.read_bytes()]
    assert [path for path in paths if not all(name.startswith(PUBLIC) for name in numba_imports(path))] == [INTERNALS]


def test_compiling_leaves_a_users_own_numba_code_as_it_was():
    """LLVM would unroll this loop otherwise under our options."""
    done = subprocess.run([sys.executable, "-c", USERS_CODE], cwd=PROJECT, capture_output=True, text=True, check=True)
    instructions, is_same = done.stdout.split()
    assert int(instructions) > 0
    assert is_same == "True"
