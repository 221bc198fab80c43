"""How well the strategies play, with 95% intervals: python -m benchmarks.strength [CONFIG_NAME...]"""

import json
import tempfile
from pathlib import Path

from analysis.run import Run
from analysis.topics import analyze
from benchmarks.speed import chosen_configs, config_path
from reports.figures import decimal, figure, percent
from sim.cli.options import plan_from
from sim.run.batch import Batch
from sim.run.folder import RunFolder

SEED = 7919
"""No weight or constant was chosen on these deals."""
SEARCH = "mcts:rollouts=64"
MATCHES = [
    (["heuristic", *["random"] * 3], 20_000),
    ([SEARCH, *["heuristic"] * 3], 1000),
    (["heuristic"] * 4, 20_000),
]
SOLO_MATCHES = {"dogpark4p": [(["heuristic"], 20_000), ([SEARCH], 1000)]}


def measure(config: str) -> None:
    print(config)
    for line_up, games in MATCHES + SOLO_MATCHES.get(config, []):
        plan = plan_from(config_path(config), [f"players={json.dumps(line_up)}"], games=games, seed=SEED)
        with tempfile.TemporaryDirectory() as scratch:
            Batch(plan).play(RunFolder(plan, Path(scratch)))
            row = analyze(Run(Path(scratch)), ["win-rates"])["win_rates"].row(0, named=True)
        match = f"{line_up[0]} against three {line_up[1]}" if len(line_up) > 1 else f"{line_up[0]}, solo"
        wins, score = figure(row, "win", percent), figure(row, "score", decimal)
        print(f"{match}, {games:,} games: wins {wins}, scores {score}", flush=True)


if __name__ == "__main__":
    for name in chosen_configs():
        measure(name)
