"""Helpers that the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

CONFIGS = Path(__file__).parents[1] / "configs"
FOUR_PLAYERS = ("dogpark4p", "parks4p", "parks_nightfall4p")
SIM = [sys.executable, "-c", "from sim.cli.main import main; main()"]
Sim = Callable[..., float]
"""A function that runs `sim` with these words, and returns the seconds that it took."""


def config_path(config: str) -> Path:
    return CONFIGS / f"{config}.toml"


def chosen_configs() -> Sequence[str]:
    """Return the configs named on the command line, or else one for each game."""
    return sys.argv[1:] or FOUR_PLAYERS


def seconds_for_command(cache: str, *words: str) -> float:
    """Time a `sim` command from the interpreter's start to its exit."""
    start = time.perf_counter()
    subprocess.run([*SIM, *words], env=os.environ | {"PARKBENCH_CACHE": cache}, capture_output=True, check=True)
    return time.perf_counter() - start


def seconds_for_batch(config: str, cache: str, *options: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        return seconds_for_command(cache, "batch", str(config_path(config)), *options, "--out", scratch)


@contextmanager
def installed_sim() -> Iterator[Sim]:
    """Install the checkout in a temporary folder, and yield a function that times its `sim` command.

    It has this environment's libraries. Their bytecode is kept, as it is for a user, whatever the environment says.
    """
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*install, "--target", f"{folder}/copy", CONFIGS.parent], check=True)
        settings = {
            "PYTHONPATH": f"{folder}/copy",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": f"{folder}/pyc",
        }

        def sim(*words: object) -> float:
            start = time.perf_counter()
            done = subprocess.run([*SIM, *map(str, words)], cwd=folder, env=os.environ | settings, capture_output=True)
            if done.returncode:
                raise SystemExit(done.stderr.decode(errors="replace"))
            return time.perf_counter() - start

        yield sim


@contextmanager
def held_to(cores: int) -> Iterator[None]:
    """On Linux, hold the processes that start in this block to so many cores."""
    if sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def spread(values: Sequence[float], style: str) -> str:
    """Format the median and the range."""
    median, low, high = (format(value, style) for value in (statistics.median(values), min(values), max(values)))
    return f"{median:>8} ({low} to {high})"


def show(label: str, values: Sequence[float], style: str) -> None:
    print(f"{label:<52}{spread(values, style)}", flush=True)
