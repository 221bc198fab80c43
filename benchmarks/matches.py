"""Plays matches on deals that no weight or constant was chosen on, and prints 95% intervals."""

import json
import tempfile
import time
from pathlib import Path

from analysis.format.run import Run
from analysis.topics import analyze
from benchmarks.support import config_path
from reports.render.formatting import decimal, percent, with_interval
from sim.run.execution.batch import Batch
from sim.run.plan import load_plan
from sim.run.storage.folder import RunFolder

SEED = 104_729


def show_match(config: str, strategy: str, opponent: str | None, games: int) -> None:
    """Play a strategy in every seat against three of the opponent or, with none, solo on each Solo Objective."""
    line_up = [strategy, *[opponent] * (3 if opponent else 0)]
    plan = load_plan(config_path(config), [f"players={json.dumps(line_up)}"], games=games, seed=SEED)
    with tempfile.TemporaryDirectory() as scratch:
        batch, folder = Batch(plan), RunFolder(plan, Path(scratch))
        start = time.process_time()
        batch.play(folder)
        cost = f"{1000 * (time.process_time() - start) / plan.games:,.1f} ms of a core each"
        tables = analyze(Run(Path(scratch)), ["win-rates", "solo"])
    row = tables["win_rates"].row(0, named=True)
    match = f"{strategy} against three {opponent}" if opponent else f"{strategy}, solo"
    wins, score = with_interval(row, "win", percent), with_interval(row, "score", decimal)
    print(f"{config}: {match}, {plan.games:,} games, {cost}: wins {wins}, scores {score}", flush=True)
    for row in [] if opponent else tables["solo_objectives"].to_dicts():
        print(f"    {row['objective']} is met in {with_interval(row, 'win', percent)}", flush=True)
