"""Seconds for whole commands, once compiled: python -m benchmarks.configs [--seeds N] [--targets] [NAME...]

A name is that of a shipped config, for `sim batch` with all its studies and its report, or `expert_dogs`, which values
every dog to half a point by the expert, with the second opinion and the report. The targets are for two cores.
"""

import argparse
import os
import tempfile

from benchmarks.support import CONFIGS, config_path, seconds_for_command, show

EXPERT_DOGS = "expert_dogs"
TARGETS = {EXPERT_DOGS: 60, "dogpark4p": 60, "parks_nightfall4p": 120, "parks_nightfall5p": 120}
WARM_UP = ("--games", "1", "--set", "ladder.games=1", "--set", "probe.games=1", "--set", "cards.games=1")


def words_for(name: str) -> list[str]:
    if name == EXPERT_DOGS:
        return ["cards", str(config_path("dogpark4p")), "--kind", "dog", "--strategy", "expert"]
    return ["batch", str(config_path(name))]


def timed(cache: str, *words: str) -> tuple[float, float]:
    """Return a command's seconds by the clock, and of processor time. Windows gives 0 for the latter."""
    before = os.times()
    with tempfile.TemporaryDirectory() as scratch:
        seconds = seconds_for_command(cache, *words, "--jobs", "2", "--out", scratch)
    after = os.times()
    return seconds, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    every = [EXPERT_DOGS, *(path.stem for path in sorted(CONFIGS.glob("*.toml")) if "ladder" not in path.stem)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(every)}")
    parser.add_argument("--targets", action="store_true", help="time the commands that have a target")
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="play seeds 1 to N (default: 3)")
    options = parser.parse_args()
    if unknown := set(options.names) - set(every):
        parser.error(f"unknown name: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as own:
        cache = os.environ.get("PARKBENCH_CACHE", own)
        for name in options.names or (TARGETS if options.targets else every):
            timed(cache, *words_for(name), *WARM_UP)
            runs = [timed(cache, *words_for(name), "--seed", str(seed + 1)) for seed in range(options.seeds)]
            target = f" (target {TARGETS[name]})" if name in TARGETS else ""
            show(f"{name}, seconds{target}", [seconds for seconds, _ in runs], ".0f")
            show("    of processor time", [seconds for _, seconds in runs], ".0f")


if __name__ == "__main__":
    main()
