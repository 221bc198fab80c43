"""Games a second with logs written, and the time to start: python -m benchmarks.speed [CONFIG_NAME...]"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

CONFIGS = Path(__file__).parents[1] / "configs"
SIM = [sys.executable, "-c", "from sim.cli.main import main; main()"]
REPEATS = 5
GAMES = {
    "dogpark4p": {"random": 100_000, "heuristic": 20_000},
    "parks4p": {"random": 50_000, "heuristic": 8_000},
    "parks_nightfall4p": {"random": 50_000, "heuristic": 8_000},
}
"""For each core."""


def config_path(config: str) -> Path:
    return CONFIGS / f"{config}.toml"


def chosen_configs() -> list[str]:
    """Those named on the command line, or all."""
    return sys.argv[1:] or list(GAMES)


def games_per_second(config: str, strategy: str, cores: int) -> list[float]:
    """From the first game to the last Parquet file. Runs in a fresh process, held to so many cores."""
    os.environ["POLARS_MAX_THREADS"] = str(cores)
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    from sim.cli.options import plan_from
    from sim.run.batch import Batch
    from sim.run.folder import RunFolder

    rates = []
    for seed in range(REPEATS):
        games = GAMES[config][strategy] * cores
        plan = plan_from(config_path(config), [f"players={strategy}"], players=4, games=games, seed=seed)
        with tempfile.TemporaryDirectory() as scratch:
            batch, folder = Batch(plan, cores), RunFolder(plan, Path(scratch))
            start = time.perf_counter()
            batch.play(folder)
            rates.append(plan.games / (time.perf_counter() - start))
    return rates


def seconds_for_batch(config: str, cache: str, *options: str) -> float:
    """A whole `sim batch`, from the interpreter's start to its exit."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [*SIM, "batch", str(config_path(config)), *options, "--out", scratch]
        start = time.perf_counter()
        subprocess.run(command, env=os.environ | {"PARKBENCH_CACHE": cache}, capture_output=True, check=True)
        return time.perf_counter() - start


def seconds_to_one_game(config: str, players: str, cache: str) -> float:
    options = ["--set", f"players={players}", "--players", "4", "--games", "1", "--no-studies", "--no-report"]
    return seconds_for_batch(config, cache, *options)


def show(label: str, values: list[float], style: str) -> None:
    median, low, high = (format(value, style) for value in (statistics.median(values), min(values), max(values)))
    print(f"{label:<52}{median:>8}  ({low} to {high})", flush=True)


def measure(config: str) -> None:
    print(f"{config} on {platform.machine()}, Python {platform.python_version()}: median (range)")
    for strategy in GAMES[config]:
        for cores in (1, 2):
            with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh:
                rates = fresh.submit(games_per_second, config, strategy, cores).result()
            show(f"{strategy}, games a second on {cores} core(s)", rates, ",.0f")
    with tempfile.TemporaryDirectory() as cache:
        first_starts = [seconds_to_one_game(config, "mcts:rollouts=1", f"{cache}/{number}") for number in range(3)]
        show("first start, compiling rules and search, seconds", first_starts, ".1f")
        later_starts = [seconds_to_one_game(config, "heuristic", f"{cache}/0") for _ in range(REPEATS)]
        show("later start, seconds", later_starts, ".2f")


if __name__ == "__main__":
    for name in chosen_configs():
        measure(name)
