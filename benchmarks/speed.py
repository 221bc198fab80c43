"""Games a second with logs written, and the time to start: python -m benchmarks.speed"""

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

CONFIG = Path(__file__).parents[1] / "configs" / "dogpark4p.toml"
REPEATS = 5
GAMES = {"random": 100_000, "heuristic": 20_000}


def games_per_second(strategy: str, cores: int) -> list[float]:
    """From the first game to the last Parquet file. Runs in a fresh process, held to so many cores."""
    os.environ["POLARS_MAX_THREADS"] = str(cores)
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    from sim.cli.options import plan_from
    from sim.run.batch import Batch
    from sim.run.folder import RunFolder

    rates = []
    for seed in range(REPEATS):
        plan = plan_from(CONFIG, [f"players={strategy}"], players=4, games=GAMES[strategy] * cores, seed=seed)
        with tempfile.TemporaryDirectory() as scratch:
            batch, folder = Batch(plan, cores), RunFolder(plan, Path(scratch))
            start = time.perf_counter()
            batch.play(folder)
            rates.append(plan.games / (time.perf_counter() - start))
    return rates


def seconds_to_one_game(players: str, cache: str) -> float:
    """A whole `sim batch` of one game, from the interpreter's start to its exit."""
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--set", f"players={players}", "--players", "4", "--games", "1", "--no-report", "--out", scratch]
        command = [sys.executable, "-c", "from sim.cli.main import main; main()", "batch", str(CONFIG), *options]
        start = time.perf_counter()
        subprocess.run(command, env=os.environ | {"PARKBENCH_CACHE": cache}, capture_output=True, check=True)
        return time.perf_counter() - start


def show(label: str, values: list[float], style: str) -> None:
    median, low, high = (format(value, style) for value in (statistics.median(values), min(values), max(values)))
    print(f"{label:<52}{median:>8}  ({low} to {high})", flush=True)


def main() -> None:
    print(f"Four-player Dog Park on {platform.machine()}, Python {platform.python_version()}: median (range)")
    for strategy in GAMES:
        for cores in (1, 2):
            with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh:
                rates = fresh.submit(games_per_second, strategy, cores).result()
            show(f"{strategy}, games a second on {cores} core(s)", rates, ",.0f")
    with tempfile.TemporaryDirectory() as cache:
        first_starts = [seconds_to_one_game("mcts:rollouts=1", f"{cache}/{number}") for number in range(3)]
        show("first start, compiling rules and search, seconds", first_starts, ".1f")
        show("later start, seconds", [seconds_to_one_game("heuristic", f"{cache}/0") for _ in range(REPEATS)], ".2f")


if __name__ == "__main__":
    main()
