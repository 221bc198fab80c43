"""Tiny runs, ways to stop them, and what they leave on disk."""

import errno
import json
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import polars as pl
import pytest

from analysis.format import files
from tests.support import sim

CONFIG = 'game = "dogpark"\nplayers = ["heuristic", "random"]\ngames = 12\n'
FULL = OSError(errno.ENOSPC, "No space left on device")


class Killed(BaseException):
    """Nothing is written after it, as after kill -9."""


def config(more="", name="game.toml"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(CONFIG + more, encoding="utf-8")
    return name


def played(*arguments, out="run"):
    result = sim(*arguments, "--no-report", "--out", out)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def started(*arguments):
    """It gets as far as its run.json."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sim.run.execution.pool.WorkerPool.play", stop)
        assert sim(*arguments).exit_code == 130


def stop(*_):
    raise KeyboardInterrupt


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def put(folder, files):
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)
    return files


def refused(*arguments, out="run"):
    before = snapshot(out)
    result = sim(*arguments, "--out", out)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1), result.stderr
    assert snapshot(out) == before
    return result.stderr


@contextmanager
def writes(fail_at=None, error=Killed):
    """Lists the files that are written. From the one at `fail_at` on, none is."""
    paths, numbers, real = [], count(), files.write_bytes

    def write_bytes(content, path, scratch=None):
        if fail_at is not None and next(numbers) >= fail_at:
            raise error
        real(content, path, scratch)
        paths.append(path)

    with pytest.MonkeyPatch.context() as patch:
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in ("sim", "analysis", "reports") and vars(module).get("write_bytes") is real:
                patch.setattr(module, "write_bytes", write_bytes)
        yield paths


def snapshot(run):
    return {path.relative_to(run).as_posix(): path.read_bytes() for path in Path(run).rglob("*") if path.is_file()}


def content(run):
    """Every file of a run, with each series of logs as one, wherever its chunks were cut. Timings are left out."""
    found = {}
    for name, data in sorted(snapshot(run).items()):
        if name.endswith(".parquet"):
            found.setdefault(name.rsplit("-", 1)[0].rstrip("0123456789"), []).extend(pl.read_parquet(data).rows())
        elif name.endswith(".json"):
            found[name] = json.loads(data, object_hook=lambda keys: {k: v for k, v in keys.items() if k != "timing"})
        else:
            found[name] = data
    return found


def chunk_files(run):
    return {name for name in snapshot(run) if name.endswith(".parquet")}
