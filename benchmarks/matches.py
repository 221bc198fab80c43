"""Plays matches on deals that no weight or constant was chosen on, and prints 95% intervals."""

import json
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from analysis.format.run import Run
from analysis.topics import Tables, analyze
from benchmarks.support import config_path
from reports.render.formatting import decimal, percent, with_interval
from sim.run.execution.batch import Batch
from sim.run.plan import load_plan
from sim.run.storage.folder import RunFolder

SEED = 104_729


def _play(
    config: str, line_up: list[str], games: int, assignments: Sequence[str], topics: list[str]
) -> tuple[Tables, str]:
    """Return the tables of a batch, and words for its size and cost."""
    plan = load_plan(config_path(config), [f"players={json.dumps(line_up)}", *assignments], games=games, seed=SEED)
    with tempfile.TemporaryDirectory() as scratch:
        batch, folder = Batch(plan), RunFolder(plan, Path(scratch))
        start = time.process_time()
        batch.play(folder)
        cost = f"{plan.games:,} games, {1000 * (time.process_time() - start) / plan.games:,.1f} ms of a core each"
        return analyze(Run(Path(scratch)), topics), cost


def show_seats(config: str, strategy: str, games: int) -> None:
    """Play four of a strategy, and print each seat's wins."""
    tables, cost = _play(config, [strategy] * 4, games, (), ["seats"])
    wins = ", ".join(str(with_interval(row, "win", percent)) for row in tables["seats"].to_dicts())
    print(f"{config}: four {strategy}, {cost}: the seats win {wins}", flush=True)


def show_match(
    config: str, strategy: str, opponent: str | None, games: int, players: int = 4, assignments: Sequence[str] = ()
) -> None:
    """Play a strategy in every seat against a table of the opponent or, with none, solo on each Solo Objective."""
    line_up = [strategy, *([opponent] * (players - 1) if opponent else [])]
    tables, cost = _play(config, line_up, games, assignments, ["win-rates", "solo"])
    row = tables["win_rates"].row(0, named=True)
    match = f"{strategy} against {players - 1} {opponent}" if opponent else f"{strategy}, solo"
    wins, score = with_interval(row, "win", percent), with_interval(row, "score", decimal)
    print(f"{' '.join([config, *assignments])}: {match}, {cost}: wins {wins}, scores {score}", flush=True)
    for row in [] if opponent else tables["solo_objectives"].to_dicts():
        print(f"    {row['objective']} is met in {with_interval(row, 'win', percent)}", flush=True)
