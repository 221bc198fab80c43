"""Seconds to start: python -m benchmarks.start [CONFIG_NAME...]"""

import sys
import tempfile

from benchmarks.support import seconds_for_batch, seconds_for_command, show

GAMES = ("dogpark4p", "parks_nightfall4p")
EVERY_KIND = '["expert", "mcts:rollouts=1", "heuristic", "random"]'
FIRST_STARTS, LATER_STARTS = 3, 9


def seconds_to_one_game(config: str, players: str, cache: str) -> float:
    options = ["--set", f"players={players}", "--players", "4", "--games", "1", "--no-studies", "--no-report"]
    return seconds_for_batch(config, cache, *options)


def measure(config: str, cache: str) -> None:
    """A first start compiles the rules, the heuristic, the expert and the search, on every core."""
    first = [seconds_to_one_game(config, EVERY_KIND, f"{cache}/{number}") for number in range(FIRST_STARTS)]
    show(f"{config}, first start (at most 25)", first, ".1f")
    later = [seconds_to_one_game(config, "heuristic", f"{cache}/0") for _ in range(LATER_STARTS)]
    show(f"{config}, later start (at most 1.5)", later, ".2f")


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, scratch)
    show("sim --help (at most 0.3)", [seconds_for_command("", "--help") for _ in range(LATER_STARTS)], ".2f")
