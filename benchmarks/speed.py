"""Games and simulations a second, beside OpenSpiel's: python -m benchmarks.speed [CONFIG_NAME...]

A shared machine's speed drifts. So each figure is measured right after the one that it is compared with, and a ratio
is the median of such pairs.
"""

import io
import os
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import sim
from benchmarks.support import chosen_configs, config_path, spread

REPEATS = 5
SEATS = 4
GAMES = {
    "dogpark4p": {"random": 150_000, "heuristic": 30_000, "python": 500},
    "parks4p": {"random": 80_000, "heuristic": 12_000},
    "parks_nightfall4p": {"random": 80_000, "heuristic": 10_000},
}
"""The games for each core, which take a few seconds. The Python seats are the example that `sim init` writes."""
SEARCHES = {"mcts:rollouts=256,policy=random": 8, "uct:rollouts=256": 4}
OVER_HEARTS = {
    ("dogpark4p", "random"): 1.5,
    ("dogpark4p", "heuristic"): 0.4,
    ("parks_nightfall4p", "random"): 0.75,
    ("parks_nightfall4p", "heuristic"): 0.15,
}
OVER_ISMCTS = 2.0
OVER_ONE_CORE = 1.7
EXAMPLE_BOT = Path(sim.__file__).parent / "games/dogpark/data/starter/my_bot.py.txt"

Measure = Callable[[int], float]
"""A function that takes a seed and returns a rate."""


class Figure(NamedTuple):
    label: str
    measure: Measure
    target: float | None = None
    """The least that it should be, as a multiple of the figure before it."""


def hold_to(cores: int) -> None:
    os.environ["POLARS_MAX_THREADS"] = str(cores)
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def peer_rate(name: str, seed: int) -> float:
    from benchmarks import peer

    return float(getattr(peer, name)(seed))


def games_a_second(config: str, strategy: str, cores: int, seed: int) -> float:
    """Time a whole `sim.batch` without its report, from reading the config to the last Parquet file."""
    games = GAMES[config][strategy] * cores
    with tempfile.TemporaryDirectory() as scratch, redirect_stderr(io.StringIO()):
        if strategy == "python":
            (bot := Path(scratch, "my_bot.py")).write_bytes(EXAMPLE_BOT.read_bytes())
            strategy = f"{bot}:Walker"
        options: dict[str, Any] = {
            "set": {"players": [strategy] * SEATS},
            "seed": seed,
            "jobs": cores,
            "out": Path(scratch, "run"),
        }
        start = time.perf_counter()
        sim.batch(config_path(config), games=games, no_studies=True, no_report=True, **options)
        return games / (time.perf_counter() - start)


def simulations_a_second(strategy: str, seed: int) -> float:
    """Return the rate of simulations that were really played, since `mcts` leaves some of its budget unspent."""
    from sim.core.contract.engine import StopFlag
    from sim.run.execution.game_worker import GameWorker
    from sim.run.plan import load_plan

    worker = GameWorker(
        load_plan(config_path("dogpark4p"), [f"players={strategy}"], players=SEATS, seed=seed), StopFlag()
    )
    start = time.perf_counter()
    worker.play(range(SEARCHES[strategy]))
    search: Any = worker.context.line_up[0].memory
    return float(search.rollouts_played / (time.perf_counter() - start))


def compare(*figures: Figure) -> None:
    """Print each figure and its ratio to the one before it. A first round compiles, and is not counted."""
    rounds = [[figure.measure(seed) for figure in figures] for seed in range(REPEATS + 1)][1:]
    for place, figure in enumerate(figures):
        line = f"{figure.label:<56}{spread([rates[place] for rates in rounds], ',.0f'):<32}"
        if place:
            ratios = [rates[place] / rates[place - 1] for rates in rounds]
            line += f"{spread(ratios, '.2f')} times"
            if figure.target:
                line += f": {'meets' if statistics.median(ratios) >= figure.target else 'MISSES'} {figure.target}"
        print(line.rstrip(), flush=True)
    print()


def main() -> None:
    if not find_spec("pyspiel"):
        sys.exit('OpenSpiel is not installed. In the checkout, run: pip install ".[bench]"')
    pools = {cores: ProcessPoolExecutor(1, get_context("spawn"), hold_to, (cores,)) for cores in (1, 2)}

    def on(cores: int, function: Callable[..., float], *arguments: object) -> Measure:
        return lambda seed: pools[cores].submit(partial(function, *arguments), seed).result()

    print(f"{platform.machine()}, Python {platform.python_version()}: the median of {REPEATS}, and the range\n")
    hearts = Figure("OpenSpiel's Hearts, random, games a second", on(1, peer_rate, "hearts_games_a_second"))
    for config in chosen_configs():
        for strategy in GAMES[config]:
            one, two = (on(cores, games_a_second, config, strategy, cores) for cores in pools)
            one_core = Figure(f"{config}, {strategy}, on one core", one, OVER_HEARTS.get((config, strategy)))
            compare(*[hearts] * (strategy != "python"), one_core, Figure("  on two cores", two, OVER_ONE_CORE))
    if "dogpark4p" in chosen_configs():
        bot = Figure("OpenSpiel's ISMCTS, simulations a second", on(1, peer_rate, "search_simulations_a_second"))
        for strategy in SEARCHES:
            compare(bot, Figure(f"dogpark4p, {strategy}", on(1, simulations_a_second, strategy), OVER_ISMCTS))
    for pool in pools.values():
        pool.shutdown()


if __name__ == "__main__":
    main()
