"""Play is the same on every computer only while it keeps away from the system's maths library."""

import ast
import builtins
import math
import sys
from fractions import Fraction

import numpy as np
import pytest

from sim.core.compiler import native
from sim.core.compiler.cache import compiled_sources
from sim.core.datatypes.maths import erf, exp, log, raised, sum_in_order
from tests.support import PROJECT, plan_for

EXACT_IN_MATH = {
    "ceil",
    "comb",
    "copysign",
    "floor",
    "fsum",
    "inf",
    "isfinite",
    "isinf",
    "isnan",
    "nan",
    "prod",
    "sqrt",
}
EXACT_UFUNCS = {"abs", "add", "divide", "floor", "isfinite", "maximum", "minimum", "multiply", "sqrt", "subtract"}
IN_ANY_ORDER = {"dot", "einsum", "linalg", "mean", "std", "var"}
"""These parts of NumPy add floats in an order that depends on the processor."""


def is_inexact(module, name):
    if module in ("np", "numpy"):
        loops = getattr(getattr(np, name, None), "types", ())
        return name in IN_ANY_ORDER or (name not in EXACT_UFUNCS and any(loop.endswith("->d") for loop in loops))
    return module.startswith("scipy") or (module == "math" and name not in EXACT_IN_MATH)


def system_maths_in(source):
    """Return the numbers of the lines that use it. Compiled code squares by multiplying, and Python does not."""
    found = set()
    for statement in ast.parse(source).body:
        is_compiled = "compiled" in map(ast.unparse, getattr(statement, "decorator_list", []))
        for node in ast.walk(statement):
            match node:
                case ast.BinOp(op=ast.Pow(), right=ast.Constant(int(2))) if is_compiled:
                    pass
                case ast.BinOp(op=ast.Pow() | ast.MatMult()) | ast.AugAssign(op=ast.Pow()) | ast.Name("pow"):
                    found.add(node.lineno)
                case ast.Attribute(ast.Name(module), name) if is_inexact(module, name):
                    found.add(node.lineno)
                case ast.ImportFrom(module, names) if any(is_inexact(module, each.name) for each in names):
                    found.add(node.lineno)
    return sorted(found)


@pytest.mark.parametrize(
    "line", ["math.erf(x)", "from math import log", "np.exp(x)", "np.dot(x, x)", "x @ x", "x**0.5", "x**2", "pow(x, y)"]
)
def test_the_search_for_system_maths_finds_each_way_to_call_it(line):
    assert system_maths_in(f"math.sqrt(x)\n{line}") == [2]


def test_no_source_of_play_uses_the_systems_maths():
    places = [
        f"{path.relative_to(PROJECT)}:{line}"
        for path in compiled_sources()
        for line in system_maths_in(path.read_bytes())
    ]
    assert places == [], "Use the functions of sim/core/datatypes/maths.py."


@pytest.mark.parametrize(("game", "players"), [("dogpark", 1), ("dogpark", 4), ("parks", 4)])
def test_no_lookup_table_adds_floats_with_pythons_own_sum(game, players, monkeypatch):
    plan = plan_for(["random"] * players, game)
    weights = plan.heuristics.tuned().weights_type(**plan.heuristics.weights(plan.tables))
    totals = []

    def noting_sum(*arguments):
        totals.append(builtins.sum(*arguments))
        return totals[-1]

    for name, module in list(sys.modules.items()):
        if "strategies." in name:
            monkeypatch.setattr(module, "sum", noting_sum, raising=False)
    plan.heuristics.tuned().precompute(plan.tables, weights)
    assert [total for total in totals if isinstance(total, float)] == []


def test_a_sum_in_order_rounds_after_each_number():
    assert sum_in_order([1e16, 1.0, 1.0]) == 1e16


def test_a_power_is_the_float_nearest_to_the_true_one():
    for base in (0.0, 0.222, 0.601, 6 / 7, 1.0):
        assert [raised(base, n) for n in range(16)] == [float(Fraction(base) ** n) for n in range(16)]
    assert (raised(2.0, 0.5), raised(16.0, -0.75)) == (math.sqrt(2), 0.125)


def test_erf_is_the_float_nearest_to_the_true_value():
    """The true value comes from another series, in exact fractions."""
    two_over_root_pi = Fraction("1.1283791670955125738961589031215451716881")
    for number in (0.0, 1e-9, 0.73, -0.84, 1.0, -2.5, 4.0, 5.9, -6.0):
        x = Fraction(number)
        series = sum((-1) ** n * x ** (2 * n + 1) / (math.factorial(n) * (2 * n + 1)) for n in range(160))
        assert erf(number) == float(two_over_root_pi * series)


def test_log_and_exp_are_right_to_many_digits():
    counts, exponents = [*range(1, 300), 10**6, 2**31 - 1], [-tenths / 10 for tenths in range(300)]
    assert list(map(log, counts)) == pytest.approx(list(map(math.log, counts)), rel=5e-16, abs=0)
    assert list(map(exp, exponents)) == pytest.approx(list(map(math.exp, exponents)), rel=1e-13, abs=0)
    assert exp(-math.inf) == 0


def test_machine_code_rounds_after_every_operation_as_python_does():
    """Fusing a product with a sum, or any other fast-math option, would change some last bits of this series."""
    assert list(map(native(log), range(1, 2000))) == list(map(log, range(1, 2000)))
