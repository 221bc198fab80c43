import ctypes
import math
from collections.abc import Callable
from typing import Annotated

import pytest

from sim.core.compiler import compiled, native
from sim.core.compiler.primitives import record_in
from sim.core.datatypes.records import I8, I32, Array, Flag, Link, Real, Record
from tests.support import FOUR_PLAYERS, logged, sim, start_sim


class Inner(Record):
    small: I8
    flag: Flag
    counts: Annotated[Array[I32], 3]


class Outer(Record):
    share: Real
    inners: Annotated[Array[Inner], 2]
    linked: Link[Inner]
    function: Callable[[Inner, int], int]


@compiled
def count_at(inner: Inner, index: int) -> int:
    return inner.counts[index]


@compiled
def rearrange(outer: Outer, small: int, index: int) -> int:
    fresh = Inner()
    fresh.small, fresh.flag = small, True
    fresh.counts[2] += 7
    outer.inners[1] = fresh
    fresh.counts[2] = 0
    outer.share += 0.5
    return outer.function(outer.linked, index) + outer.inners[1].small


@pytest.fixture
def outer():
    record = Outer()
    record.linked, record.function = Inner(counts=(10, 20, 30)), count_at
    return record


@pytest.mark.parametrize("run", [native, lambda function: function], ids=["compiled", "uncompiled"])
def test_records_copy_on_assignment_and_follow_links(outer, run):
    assert run(rearrange)(outer, -5, 1) == 20 - 5
    copied = outer.inners[1]
    assert (copied.small, copied.flag, list(copied.counts), outer.share) == (-5, True, [0, 0, 7], 0.5)
    assert bytes(outer.inners[0]) == bytes(ctypes.sizeof(Inner))


@pytest.mark.parametrize("index", [-1, 3])
def test_bounds_checks_are_on_and_errors_pass_through_function_fields(outer, index):
    with pytest.raises(IndexError):
        native(rearrange)(outer, 0, index)


def test_a_value_too_wide_for_its_field_is_caught(outer):
    with pytest.raises(OverflowError, match=r"Inner\.small"):
        native(rearrange)(outer, 128, 0)


@pytest.mark.parametrize("config", ["dogpark4p.toml", "parks_nightfall4p.toml"])
def test_a_batch_plays_the_same_games_uncompiled(monkeypatch, config):
    arguments = ["batch", FOUR_PLAYERS.with_name(config), "--set", 'players=["heuristic", "random"]']
    arguments += ["--games", 4, "--no-report"]
    sim(*arguments, "--out", "compiled")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    start_sim(*arguments, "--out", "uncompiled").communicate()
    assert logged("compiled", "cards").equals(logged("uncompiled", "cards"))


@compiled
def store_and_read(first: Inner, second: Inner, counts: Array[I32]) -> int:
    first.counts[0], first.small = 1, 1
    second.small = 20
    counts[0] = 300
    before = first.counts[0] + first.small
    either = second.counts if second.flag else counts
    either[0] = 4000
    return before + first.counts[0]


@compiled
def reach_one_record_three_ways(outer: Outer) -> int:
    return store_and_read(outer.inners[0], outer.linked, outer.linked.counts)


def test_a_store_is_seen_however_the_same_field_is_reached():
    record = Outer()
    record.linked = record.inners[0]
    assert native(reach_one_record_three_ways)(record) == 300 + 20 + 4000


@compiled
def twice_the_count(inner: Inner, index: int) -> int:
    return 2 * inner.counts[index]


def test_a_function_that_is_put_in_a_field_later_is_ready_for_the_next_call(outer):
    run = native(rearrange)
    outer.function = twice_the_count
    assert run(outer, 0, 2) == 2 * 30


@compiled
def outer_in(inner: Inner) -> float:
    return record_in(Outer, inner).share


def test_a_record_cannot_lie_in_a_smaller_one():
    with pytest.raises(TypeError, match="Outer does not fit in"):
        native(outer_in)


@compiled
def gamma(number: float) -> float:
    return math.gamma(number)


def test_code_that_would_need_numba_to_run_is_refused():
    with pytest.raises(TypeError, match="gamma needs numba_gamma"):
        native(gamma)
