import ast
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sim.core.compiler import cache
from tests.support import PROJECT

SCRIPT = """
import sys
from sim.core.compiler import native
from sim.core.compiler.entries import before_compiling
from sim.core.datatypes.streams import scramble

with before_compiling(lambda: print("compiling")):
    print("right" if native(scramble)(12345) == scramble(12345) else "wrong")
print("with Numba" if "numba" in sys.modules else "without Numba")
"""
FIRST, LATER = ["compiling", "right", "with Numba"], ["right", "without Numba"]


def start():
    return subprocess.Popen([sys.executable, "-c", SCRIPT], cwd=PROJECT, stdout=subprocess.PIPE, text=True)


def said_by(process):
    return process.communicate()[0].splitlines()


def function():
    """Something to keep code for."""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    return tmp_path


def test_the_cache_key_changes_with_any_compiled_source_and_with_bounds_checks(tmp_path, monkeypatch):
    source = tmp_path / "sim/games/new/rules/lead.py"
    source.parent.mkdir(parents=True)
    source.write_text("LEAD = 3")
    monkeypatch.setattr(cache, "PROJECT", tmp_path)
    keys = [cache.source_key(), cache.source_key()]
    source.write_text("LEAD = 4")
    keys.append(cache.source_key())
    monkeypatch.setattr(cache, "BOUNDS_CHECKED", False)
    keys.append(cache.source_key())
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


def top_level_of(path):
    """Return what each top-level name of a module leads to: its definition, or the module and name that it imports."""
    found = {}
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.ImportFrom):
            found |= {alias.asname or alias.name: (statement.module, alias.name) for alias in statement.names}
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
            found[statement.name] = statement
        else:
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            found |= {node.id: statement for node in names if isinstance(node.ctx, ast.Store)}
    return found


def test_every_compiled_function_and_all_that_it_reads_is_in_the_compiled_folders():
    """Otherwise an edit would leave stale machine code in the cache. Names are followed through any number of steps."""
    paths = [path for package in ("sim", "strategies") for path in (PROJECT / package).rglob("*.py")]
    files = {
        ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): path for path in paths
    }
    modules = {module: top_level_of(path) for module, path in files.items()}
    waiting = [
        (module, name)
        for module, names in modules.items()
        for name, node in names.items()
        if "compiled" in map(ast.unparse, getattr(node, "decorator_list", []))
    ]
    reached = set()
    while waiting:
        module, name = waiting.pop()
        if (module, name) in reached or (target := modules.get(module, {}).get(name)) is None:
            continue
        reached.add((module, name))
        if isinstance(target, tuple):
            waiting.append(target)
            continue
        for node in ast.walk(target):
            if isinstance(node, ast.Name):
                waiting.append((module, node.id))
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                owner = modules[module].get(node.value.id)
                waiting += [(".".join(owner), node.attr)] if isinstance(owner, tuple) else []
    assert ("sim.games.dogpark.model.limits", "MAX_KENNEL") in reached
    sources = set(cache.compiled_sources())
    assert sorted(f"{module}.{name}" for module, name in reached if files[module] not in sources) == []


def old_folder(root, number):
    """A folder of code that was last used so many seconds into 1970."""
    folder = root / f"code-{number:016x}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "cache_folder", lambda: folder)
        cache.keep_code(function, b"machine code")
    os.utime(folder, (number, number))
    return folder


def test_pruning_removes_only_our_own_code(tmp_path, monkeypatch):
    shared, *_ = (old_folder(tmp_path, number) for number in range(20))
    mine = [tmp_path / "code-review/notes.txt", tmp_path / f"code-{'f' * 16}/morse.code", shared / "notes.code"]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
        os.utime(path.parent, (0, 0))
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path))
    cache.cache_folder.__wrapped__()
    assert [list(path.parent.iterdir()) for path in mine] == [[path] for path in mine]


def test_old_cache_folders_are_pruned_and_an_unwritable_cache_falls_back(tmp_path, monkeypatch):
    for number in range(20):
        old_folder(tmp_path, number)
    (tmp_path / "not ours").touch()
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path))
    assert cache.cache_folder.__wrapped__().is_dir()
    assert len(list(tmp_path.iterdir())) == cache.FOLDERS_KEPT + 1
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path / "not ours"))
    assert tmp_path not in cache.cache_folder.__wrapped__().parents


def test_two_first_starts_at_once_leave_one_whole_file_and_a_damaged_one_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setenv("PARKBENCH_CACHE", str(tmp_path))
    both = [said_by(process) for process in [start(), start()]]
    assert FIRST in both
    assert all(said in (FIRST, LATER) for said in both)
    (kept,) = tmp_path.glob("*/*")
    assert said_by(start()) == LATER
    kept.write_bytes(kept.read_bytes()[:-100] + bytes(100))
    assert [said_by(start()), said_by(start())] == [FIRST, LATER]


def test_code_is_not_used_if_any_byte_is_changed_or_missing(folder):
    cache.keep_code(function, b"machine code")
    assert cache.read_code(function) == b"machine code"
    (kept,) = folder.iterdir()
    whole = kept.read_bytes()
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            kept.write_bytes(damaged)
            assert cache.read_code(function) is None


def test_code_under_another_functions_name_is_not_used(folder):
    cache.keep_code(function, b"machine code")
    cache._path_for(function).rename(cache._path_for(start))
    assert cache.read_code(start) is None


def test_a_full_disk_leaves_nothing_in_the_cache_and_is_no_error(folder, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    cache.keep_code(function, b"machine code")
    assert list(folder.iterdir()) == []
