import ast
import ctypes
from collections.abc import Callable
from typing import Annotated

import numba
import pytest

from sim.core.compiler import cache, compiled, native
from sim.core.records import I8, I32, Array, Flag, Link, Real, Record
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


def test_the_cache_key_changes_with_any_compiled_source_and_with_bounds_checks(tmp_path, monkeypatch):
    source = tmp_path / "sim/games/new/rules.py"
    source.parent.mkdir(parents=True)
    source.write_text("LEAD = 3")
    monkeypatch.setattr(cache, "PROJECT", tmp_path)
    keys = [cache.source_key(), cache.source_key()]
    source.write_text("LEAD = 4")
    keys.append(cache.source_key())
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", None)
    keys.append(cache.source_key())
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def test_every_compiled_function_and_all_that_it_names_is_in_the_cache_key():
    needed = set()
    for path in (path for package in ("sim", "strategies") for path in (cache.PROJECT / package).rglob("*.py")):
        body = ast.parse(path.read_text(encoding="utf-8")).body
        functions = [each for each in body if "compiled" in map(ast.unparse, getattr(each, "decorator_list", []))]
        names = {node.id for function in functions for node in ast.walk(function) if isinstance(node, ast.Name)}
        needed |= {path} if functions else set()
        for line in (each for each in body if isinstance(each, ast.ImportFrom)):
            for name in names.intersection(alias.name for alias in line.names):
                module = cache.PROJECT / line.module.replace(".", "/")
                needed |= {each for each in (module.with_suffix(".py"), module / f"{name}.py") if each.exists()}
    assert cache.PROJECT / "sim/games/dogpark/words.py" in needed
    assert needed <= set(cache.compiled_sources())


def test_old_cache_folders_are_pruned_and_an_unwritable_cache_falls_back(tmp_path, monkeypatch):
    for number in range(20):
        (tmp_path / f"code-{number}").mkdir()
    (tmp_path / "not ours").touch()
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path))
    assert cache.cache_folder.__wrapped__().is_dir()
    assert len(list(tmp_path.iterdir())) == cache.FOLDERS_KEPT + 1
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path / "not ours"))
    assert tmp_path not in cache.cache_folder.__wrapped__().parents


def test_only_a_first_start_or_a_damaged_cache_compiles_and_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path / "cache"))
    arguments = ["batch", FOUR_PLAYERS, "--set", "players=random", "--games", 1, "--no-report"]
    notes = [start_sim(*arguments, *more).communicate()[1] for more in ([], ["--set", "dogs.beagle.treat=1"])]
    assert ["Compiling Dog Park" in note for note in notes] == [True, False]
    assert all("Played 1 game" in note for note in notes)

    for damaged in (tmp_path / "cache").rglob("loop.*"):
        damaged.write_bytes(damaged.read_bytes()[:50])
    note = start_sim(*arguments).communicate()[1]
    assert ("Compiling Dog Park" in note, "Played 1 game" in note) == (True, True)
