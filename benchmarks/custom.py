"""What Parkbench adds to a game in plain Python: python -m benchmarks.custom

A whole `sim.batch` of random games, logs included, is timed beside a bare loop over the same class.
"""

import random
import tempfile
import time
from pathlib import Path

import sim
from benchmarks.support import show
from sim.run.config.starter import StarterFiles
from sim.run.custom.engine import Setup
from sim.run.plan import load_plan

ROUNDS, SECONDS = 5, 4.0
NOUGHTS = Path(__file__).parents[1] / "tests/run/custom/games.py:Noughts"


def bare_loop(setup: Setup, games: int) -> float:
    """Return the seconds for random games that have one shared generator, no checks and no logs."""
    rng, start = random.Random(1), time.perf_counter()
    for _ in range(games):
        game = setup.rules.type(setup.players, {name: rows[:] for name, rows in setup.tables.items()}, rng)
        while game.mover is not None:
            game.apply(rng.choice(game.moves()))
        game.scores()
    return time.perf_counter() - start


def batch(config: Path, games: int, jobs: int) -> float:
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        sim.batch(config, games=games, jobs=jobs, out=out, no_studies=True, no_report=True)
        return time.perf_counter() - start


def measure(config: Path) -> None:
    plan = load_plan(config, [])
    setup = vars(plan.tables)["setup"]
    games = round(SECONDS * 1000 / bare_loop(setup, 1000))
    batch(config, 10, 2)
    rounds = [(bare_loop(setup, games), batch(config, games, 1), batch(config, games, 2)) for _ in range(ROUNDS)]
    show(f"{plan.game.title}: games a second in a bare loop", [games / bare for bare, _, _ in rounds], ",.0f")
    show("    time of a batch on one core, against that", [one / bare for bare, one, _ in rounds], ".2f")
    show("    speed of two cores, against one", [one / two for _, one, two in rounds], ".2f")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        StarterFiles("custom").write(Path(scratch))
        config = Path(scratch, "config.toml")
        config.write_text(config.read_text().replace('"heuristic"', '"random"'))
        measure(config)
        config.write_text(f"game = '{NOUGHTS}'\nplayers = ['random', 'random']\n")
        measure(config)


if __name__ == "__main__":
    main()
