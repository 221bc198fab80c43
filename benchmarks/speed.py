"""Games and simulations a second, beside OpenSpiel's: python -m benchmarks.speed [--quick] [CONFIG_NAME...]

Games are timed as a user would time them: a whole `sim batch` of an installed copy, less the time of a batch of one
game. A shared machine's speed drifts, so each figure is measured right after the one that it is compared with, and a
ratio is the median of such pairs.
"""

import argparse
import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.support import CONFIGS, FOUR_PLAYERS, Sim, config_path, held_to, installed_sim, spread

SEATS = 4
GAMES = {
    "dogpark4p": {"random": 250_000, "heuristic": 40_000, "expert": 12_000, "python": 500},
    "parks4p": {"random": 120_000, "heuristic": 15_000, "expert": 5_000},
    "parks_nightfall4p": {"random": 120_000, "heuristic": 15_000, "expert": 5_000},
}
"""The games for each core, which take about five seconds. The Python seats are the example that `sim init` writes."""
STRATEGIES = list(GAMES["dogpark4p"])
SEARCHES = {"mcts:rollouts=256,policy=random": 8, "uct:rollouts=256": 4}
OVER_HEARTS = {
    ("dogpark4p", "random"): 1.75,
    ("dogpark4p", "heuristic"): 0.33,
    ("dogpark4p", "expert"): 0.10,
    ("parks_nightfall4p", "random"): 0.9,
    ("parks_nightfall4p", "heuristic"): 0.11,
    ("parks_nightfall4p", "expert"): 0.04,
}
OVER_ISMCTS = 2.0
OVER_ONE_CORE = 1.7
EXAMPLE_BOT = CONFIGS.parent / "sim/games/dogpark/data/starter/my_bot.py.txt"

Measure = Callable[[int], float]
"""A function that takes a seed and returns a rate."""


class Figure(NamedTuple):
    label: str
    measure: Measure
    target: float | None = None
    """The least that it should be, as a multiple of the figure before it."""


def peer_rate(name: str, seed: int) -> float:
    from benchmarks import peer

    return float(getattr(peer, name)(seed))


def on_one_core(function: Callable[..., float], *arguments: object) -> float:
    """Call a function in a fresh process."""
    with held_to(1), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def games_a_second(sim: Sim, config: str, strategy: str, cores: int, seed: int) -> float:
    """Time a whole `sim batch` without its report, and take off the time of starting and ending."""
    games = GAMES[config][strategy] * cores
    with tempfile.TemporaryDirectory() as scratch, held_to(cores):
        if strategy == "python":
            (bot := Path(scratch, "my_bot.py")).write_bytes(EXAMPLE_BOT.read_bytes())
            strategy = f"{bot}:Walker"
        words = ["batch", config_path(config), f"--set=players={strategy}", f"--players={SEATS}", f"--seed={seed}"]
        words += [f"--jobs={cores}", "--no-studies", "--no-report"]
        if not seed:  # so that nothing is compiled later
            sim(*words, f"--games={cores}", "--out", Path(scratch, "first"))
        start, whole = (sim(*words, f"--games={count}", "--out", Path(scratch, str(count))) for count in (cores, games))
        return games / (whole - start)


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


def compare(repeats: int, *figures: Figure) -> None:
    """Print each figure and its ratio to the one before it."""
    rounds = [[figure.measure(seed) for figure in figures] for seed in range(repeats)]
    for place, figure in enumerate(figures):
        line = f"{figure.label:<56}{spread([rates[place] for rates in rounds], ',.0f'):<32}"
        if place:
            ratios = [rates[place] / rates[place - 1] for rates in rounds]
            line += f"{spread(ratios, '.3f')} times"
            if figure.target:
                line += f": {'meets' if statistics.median(ratios) >= figure.target else 'MISSES'} {figure.target}"
        print(line.rstrip(), flush=True)
    print()


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", metavar="CONFIG_NAME", help=f"of {', '.join(GAMES)}; by default all")
    parser.add_argument("--quick", action="store_true", help="only what has an aim beside Hearts, on one core")
    parser.add_argument(
        "--strategy", action="append", choices=[*STRATEGIES, "search"], help="only this; may be repeated"
    )
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="the rounds of each figure; by default 5")
    options = parser.parse_args()
    if unknown := [name for name in options.configs if name not in GAMES]:
        parser.error(f"there is no config {unknown[0]}. Choose from {', '.join(GAMES)}.")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1.")
    options.configs, options.strategy = options.configs or FOUR_PLAYERS, options.strategy or [*STRATEGIES, "search"]
    return options


def main() -> None:
    options = read_options()
    if not find_spec("pyspiel"):
        sys.exit('OpenSpiel is not installed. In the checkout, run: pip install ".[bench]"')
    print(f"{platform.machine()}, Python {platform.python_version()}: the median of {options.repeats}, and the range\n")
    hearts = Figure(
        "OpenSpiel's Hearts, random, games a second", partial(on_one_core, peer_rate, "hearts_games_a_second")
    )
    cases = [
        (config, strategy) for config in options.configs for strategy in GAMES[config] if strategy in options.strategy
    ]
    with installed_sim() as sim:
        for config, strategy in filter(lambda case: case in OVER_HEARTS or not options.quick, cases):
            one, two = (partial(games_a_second, sim, config, strategy, cores) for cores in (1, 2))
            figures = [Figure(f"{config}, {strategy}, on one core", one, OVER_HEARTS.get((config, strategy)))]
            figures += [] if options.quick else [Figure("  on two cores", two, OVER_ONE_CORE)]
            compare(options.repeats, *[hearts] * (strategy != "python"), *figures)
    if "dogpark4p" in options.configs and "search" in options.strategy and not options.quick:
        peer = partial(on_one_core, peer_rate, "search_simulations_a_second")
        for strategy in SEARCHES:
            own = Figure(f"dogpark4p, {strategy}", partial(on_one_core, simulations_a_second, strategy), OVER_ISMCTS)
            compare(options.repeats, Figure("OpenSpiel's ISMCTS, simulations a second", peer), own)


if __name__ == "__main__":
    main()
