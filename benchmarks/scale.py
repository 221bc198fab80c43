"""Peak memory and seconds of a whole batch with its report, at N and 10 N games: python -m benchmarks.scale [CASE...]

All of it takes about an hour on two cores, and 8 GB of disk. --most measures less, and --help lists the cases. --report
only compares the time of the analysis and the report with that of play, which takes about a minute for each case.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.support import CONFIGS, Sim, config_path, held_to, installed_sim

MEASURED_SIM = (
    "import atexit; from benchmarks.scale import peak_megabytes; from sim.cli.main import main;"
    "atexit.register(lambda: print(peak_megabytes())); main()"
)
MOST_MEGABYTES, MOST_GROWTH, MOST_TIMES = 1000, 1.3, 11
MOST_REPORT_SHARE = 0.5
REPORT_CASES, REPORT_GAMES = ("dogpark", "nightfall"), 1_000_000
FIRST_SIZES = (300_000, 1_000_000)
"""Each is measured, and then ten times as many games."""
MOVES_A_GAME = 10
"""With log = "moves", a game takes about so many times the rows."""


@dataclass(frozen=True)
class Case:
    config: str
    players: list[str]
    moves: bool = False

    @property
    def options(self) -> list[str]:
        settings = [f"players={json.dumps(self.players)}", f"log={'moves' if self.moves else 'games'}"]
        return [str(config_path(self.config)), "--no-studies", *(f"--set={each}" for each in settings)]


FOUR = ["random"] * 4
CASES = {
    "dogpark": Case("dogpark4p", FOUR),
    "dogpark-mixed": Case("dogpark4p", ["heuristic", *FOUR[1:]]),
    "dogpark-solo": Case("dogpark_solo", ["random"]),
    "dogpark-moves": Case("dogpark4p", FOUR, moves=True),
    "nightfall": Case("parks_nightfall4p", FOUR),
    "nightfall-moves": Case("parks_nightfall4p", FOUR, moves=True),
}


def peak_megabytes() -> float:
    """Return this process's peak memory, as the system counts it."""
    if sys.platform == "win32":
        import ctypes

        counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS, whose second word is the peak working set
        ctypes.windll.psapi.GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return float(counters[1]) / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def measure(case: Case, games: int, scratch: Path | None) -> tuple[float, float]:
    """Return the peak megabytes and the seconds of a batch in a fresh process."""
    with tempfile.TemporaryDirectory(dir=scratch) as run:
        command = [sys.executable, "-c", MEASURED_SIM, "batch", *case.options, "--games", str(games), "--out", run]
        start = time.perf_counter()
        done = subprocess.run(command, cwd=CONFIGS.parent, capture_output=True, check=False)
        seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(done.stderr.decode(errors="replace"))
    return float(done.stdout.split()[-1]), seconds


def tenfold(name: str, games: int, scratch: Path | None) -> bool:
    """Measure this many games and ten times as many, and return whether the growth keeps to the limits."""
    figures = []
    for size in (games, 10 * games):
        figures.append(measure(CASES[name], size, scratch))
        print(f"{name:<16}{size:>12,} games{figures[-1][0]:>7.0f} MB{figures[-1][1]:>8.1f} s", flush=True)
    (small, short), (large, long) = figures
    holds = large < MOST_MEGABYTES and large <= MOST_GROWTH * small and long <= MOST_TIMES * short
    verdict = "within the limits" if holds else "BEYOND THE LIMITS"
    print(f"{name:<16}memory {large / small - 1:+.0%}, time {long / short:.1f}-fold: {verdict}", flush=True)
    return holds


def report_share(sim: Sim, name: str, games: int, scratch: Path | None) -> bool:
    """Time a whole `sim batch --no-report` and then `sim report`, on two cores, and return whether the aim is met."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder, held_to(2):
        seconds = {}
        for run, size in (("first", 1), ("few", 1000), ("all", games)):  # the first compiles
            play = sim("batch", *CASES[name].options, "--games", size, "--no-report", "--out", Path(folder, run))
            seconds[run] = play, sim("report", Path(folder, run))
    (play, report), (_, fixed) = seconds["all"], seconds["few"]
    holds = report <= MOST_REPORT_SHARE * play
    print(
        f"{name:<16}{games:>12,} games: play {play:.1f} s, report {report:.1f} s (for 1,000 games, {fixed:.1f} s), "
        f"{report / play:.2f} of play: {'meets' if holds else 'MISSES'} {MOST_REPORT_SHARE}",
        flush=True,
    )
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; by default all")
    parser.add_argument(
        "--most", type=int, metavar="N", help="measure one pair only: N games and a tenth; with moves, a tenth of each"
    )
    parser.add_argument("--report", action="store_true", help="compare the report with play, at a million games or N")
    parser.add_argument("--scratch", type=Path, metavar="DIR", help="where the runs lie until they are deleted")
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"there is no case {unknown[0]}. Choose from {', '.join(CASES)}.")
    scratch, results = options.scratch and options.scratch.absolute(), []
    if options.report:
        with installed_sim() as sim:
            games = options.most or REPORT_GAMES
            results = [report_share(sim, name, games, scratch) for name in options.cases or REPORT_CASES]
        sys.exit(not all(results))
    for name in options.cases or CASES:
        measure(CASES[name], 1, scratch)  # so that nothing is compiled later
        share = MOVES_A_GAME if CASES[name].moves else 1
        results += [
            tenfold(name, games // share, scratch) for games in ([options.most // 10] if options.most else FIRST_SIZES)
        ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
