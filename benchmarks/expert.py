"""How well and how fast the expert plays: python -m benchmarks.expert [--second FILE] [--only PART...] CONFIG_NAME

No training saw these deals or these edited games. `--second` names another network, whose seats are compared with
the shipped one's.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.fingerprint import INVENTED
from benchmarks.matches import SEED, show_match, show_seats
from benchmarks.support import config_path, show
from sim.run.plan import Plan, load_plan
from sim.studies.training.arena import Arena, Results, interval_over_deals
from sim.studies.training.expert.editions import edited
from strategies.catalog import parse_strategy

DOG_PARK = "dogpark4p"
SEARCH, GUIDED = "mcts:rollouts=64", "mcts:rollouts=64,policy=expert"
SEARCH_GAMES = {DOG_PARK: (3000, 400), "parks_nightfall4p": (600, 160)}
EXPANSIONS = "variants=european-dogs,famous-dogs,dogs-of-the-world"
OTHER_SETUPS = {
    DOG_PARK: [(2, []), (3, []), (4, [EXPANSIONS]), (4, [f"{key}={path}" for key, path in INVENTED.items()])],
    "parks_nightfall4p": [(2, []), (3, []), (5, []), *((players, ["variants=[]"]) for players in (2, 3, 4, 5))],
}
EDITIONS, DEALS_OF_AN_EDITION = 40, 50
SEAT_GAMES = 20_000
TIMED_ROUNDS, TIMED_GAMES = 9, 400


def plan_of(config: str) -> Plan:
    return load_plan(config_path(config), ["players=heuristic"], players=4, seed=SEED)


def results_of(plan: Plan, line_up: list[str], deals: range) -> tuple[Results, float]:
    """Play each deal in every rotation, without logs, and return the results and the processor seconds."""
    made = {text: parse_strategy(text).make(plan.heuristics, plan.tables) for text in set(line_up)}  # as in a batch
    strategies = [made[text] for text in line_up]
    arena, start = Arena(plan, 1), time.thread_time()
    (results,) = arena.play(list, [(strategies, deals)])
    return results, time.thread_time() - start


def against_heuristic(config: str) -> None:
    show_match(config, "expert", "heuristic", 8000)
    show_match(config, "heuristic", "expert", 4000)
    for players, assignments in OTHER_SETUPS[config]:
        show_match(config, "expert", "heuristic", 2000, players, assignments)


def on_edited_games(config: str) -> None:
    """The interval is over the editions, so it covers the luck of the edits too."""
    wins = []
    for number in range(EDITIONS):
        edition = edited(plan_of(config), random.Random(f"benchmark {number}"))
        deals = range(number * DEALS_OF_AN_EDITION, (number + 1) * DEALS_OF_AN_EDITION)
        wins.append(results_of(edition, ["expert", *["heuristic"] * 3], deals)[0]["win"][:, 0].mean())
    mean, low, high = interval_over_deals(np.array(wins), 1)
    wins_text = f"{mean:.1%} ({low:.1%} to {high:.1%})"
    print(f"{config}: in {EDITIONS} edited games, expert wins {wins_text}, and {min(wins):.0%} in the worst")


def against_search(config: str) -> None:
    for strategy, games in zip((SEARCH, GUIDED), SEARCH_GAMES[config], strict=True):
        show_match(config, strategy, "expert", games)


def solo(config: str) -> None:
    for strategy, games in [("heuristic", 20_000), ("expert", 20_000), ("mcts:rollouts=512,policy=expert", 400)]:
        if config == DOG_PARK:
            show_match(config, strategy, None, games)


def speed(config: str) -> None:
    """Time the play alone, in interleaved rounds. Logs would add the same to both, and so flatter the expert."""
    plan, deals = plan_of(config), range(TIMED_GAMES // 4)
    rounds = [[results_of(plan, [text] * 4, deals)[1] for text in ("heuristic", "expert")] for _ in range(TIMED_ROUNDS)]
    show(f"{config}: four experts, times four heuristics", [expert / plain for plain, expert in rounds], ".2f")
    print(f"    {1000 * statistics.median(expert for _, expert in rounds) / TIMED_GAMES:.2f} ms a game")


def seats(second: str | None, config: str) -> None:
    for strategy in ["expert", *[f"expert:net={second}"] * bool(second)]:
        show_seats(config, strategy, SEAT_GAMES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", choices=list(SEARCH_GAMES))
    parser.add_argument("--second", metavar="FILE")
    parser.add_argument("--only", nargs="+", metavar="PART", help="heuristic, edited, search, solo, speed or seats")
    options = parser.parse_args()
    parts: dict[str, Callable[[str], None]] = {
        "heuristic": against_heuristic,
        "edited": on_edited_games,
        "search": against_search,
        "solo": solo,
        "speed": speed,
        "seats": partial(seats, options.second),
    }
    for name in options.only or parts:
        parts[name](options.config)


if __name__ == "__main__":
    main()
