"""Seconds for a whole shipped config, once compiled: python -m benchmarks.configs [CONFIG_NAME...]"""

import sys
import tempfile

from benchmarks.support import CONFIGS, seconds_for_batch, show

SEEDS = ("1", "2", "3")
WARM_UP = ("--games", "1", "--set", "ladder.games=1", "--set", "probe.games=1", "--set", "cards.games=1")

if __name__ == "__main__":
    shipped = [path.stem for path in sorted(CONFIGS.glob("*.toml")) if "ladder" not in path.stem]
    with tempfile.TemporaryDirectory() as cache:
        for config in sys.argv[1:] or shipped:
            seconds_for_batch(config, cache, *WARM_UP)
            show(f"{config}, seconds", [seconds_for_batch(config, cache, "--seed", seed) for seed in SEEDS], ".0f")
