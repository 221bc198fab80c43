"""Helpers that the benchmarks share."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

CONFIGS = Path(__file__).parents[1] / "configs"
FOUR_PLAYERS = ("dogpark4p", "parks4p", "parks_nightfall4p")
SIM = [sys.executable, "-c", "from sim.cli.main import main; main()"]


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


def spread(values: Sequence[float], style: str) -> str:
    """Format the median and the range."""
    median, low, high = (format(value, style) for value in (statistics.median(values), min(values), max(values)))
    return f"{median:>8} ({low} to {high})"


def show(label: str, values: Sequence[float], style: str) -> None:
    print(f"{label:<52}{spread(values, style)}", flush=True)
