"""Seconds for each step from a new folder to a confirmed fix, once compiled: python -m benchmarks.loop"""

import subprocess
import tempfile
import time
from pathlib import Path

import polars as pl

from benchmarks.support import SIM, show

SEEDS = (1, 2, 3)
SHEETS = {
    "dogpark": {
        "new_abilities.csv": "name,when,needs,gives,amount\nHomebody,end,never_walked,reputation,12\n",
        "new_dogs.csv": (
            "name,breed,ball,treat,ability\nA,toy,0,2,homebody\nB,hound,1,0,homebody\nC,gundog,2,0,ball_hog\n"
        ),
    },
    "parks": {"new_parks.csv": "name,points,forest,sun,water\nA,9,2,1,1\nB,3,1,2,1\nC,2,0,2,1\n"},
}
"""Three new cards, of which A is far too strong."""
ONLY = ("--only", "a,b,c")


def seconds_for(folder: Path, *words: str, may_compile: bool) -> float:
    start = time.perf_counter()
    done = subprocess.run([*SIM, *words], cwd=folder, capture_output=True, text=True, check=True)
    if "Compiling" in done.stderr and not may_compile:
        raise SystemExit(f"sim {words[0]} compiled something after an edit.")
    return time.perf_counter() - start


def one_loop(game: str, seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, config = Path(scratch), ("config.toml", "--seed", str(seed))
        seconds = {"init": seconds_for(folder, "init", game, ".", may_compile=False)}
        seconds_for(folder, "cards", *config, "--games", "1", "--no-report", may_compile=True)
        for name, rows in SHEETS[game].items():
            (folder / name).write_text(rows, encoding="utf-8")
        for command, *options in (("cards", *ONLY), ("compare",), ("suggest", "--only", "a", "--out", "fix")):
            seconds[command] = seconds_for(folder, command, *config, *options, may_compile=False)
        fix = pl.read_csv(folder / "fix/tables/suggestions.csv").row(0, named=True)
        print(f"{game}, seed {seed}: {fix['edit']}, {fix['before']:+.1f} to {fix['value']:+.1f}, {fix['outcome']}")
    return seconds


if __name__ == "__main__":
    for name in SHEETS:
        loops = [one_loop(name, seed) for seed in SEEDS]
        for step in loops[0]:
            show(f"{name}: sim {step}, seconds", [loop[step] for loop in loops], ".1f")
