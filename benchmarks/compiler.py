"""What each of the compiler's optimisations gains: python -m benchmarks.compiler [--rounds N] [NAME...]

Each is switched off in turn, by a patch, and both games are compiled without it into a cache folder of its own. All
those builds then play the same games in interleaved rounds, timed by processor time. A second copy of the normal build
shows how large a figure noise alone gives.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import cache
from multiprocessing import get_context
from operator import truediv
from typing import Any
from unittest.mock import patch

from benchmarks.support import config_path

BACKEND = "sim.core.compiler.backend"
NORMAL = "normal"
GAMES = {
    ("dogpark4p", "random"): 2000,
    ("dogpark4p", "heuristic"): 400,
    ("parks_nightfall4p", "random"): 1000,
    ("parks_nightfall4p", "heuristic"): 150,
}
"""The games in one round, which take a few hundredths of a second."""


def _zero_every_record() -> Any:
    from sim.core.compiler.backend.records import allocate

    return patch(f"{BACKEND}.primitives.allocate", lambda builder, ctype, _filling: allocate(builder, ctype, 0))


def _without_option(name: str) -> Any:
    from sim.core.compiler.backend.emit import LLVM_OPTIONS

    return patch(f"{BACKEND}.emit.LLVM_OPTIONS", [option for option in LLVM_OPTIONS if name not in option])


IN_TRANSLATION: dict[str, Callable[[], Any]] = {
    "field-aliasing": lambda: patch(f"{BACKEND}.records._tag", lambda _builder, access, *_names: access),
    "uninitialized-records": _zero_every_record,
}
"""The patch that switches off each optimisation that is made as Python is translated into LLVM IR."""
IN_LLVM: dict[str, Callable[[], Any]] = {
    "no-loop-vectorising": lambda: patch(f"{BACKEND}.emit.VECTORISE_LOOPS", True),
    "no-runtime-unrolling": lambda: _without_option("unroll-runtime"),
    "more-inlining": lambda: _without_option("inline-threshold"),
    "conditional-moves": lambda: _without_option("cmov-converter"),
}
"""The same for those that are made afterwards. These builds share the normal build's translation."""


def use_build(root: str, name: str) -> None:
    """Make this process keep and look for machine code in the named build's folder."""
    os.environ.update(PARKBENCH_CACHE=f"{root}/{name}", NUMBA_BOUNDSCHECK="0", POLARS_MAX_THREADS="1")
    from sim.core.compiler.cache import cache_folder

    cache_folder.cache_clear()


@cache
def worker_for(config: str, strategy: str) -> Any:
    """Return a worker that adds up the processor time that it spends in machine code."""
    from sim.core.contract.engine import StopFlag
    from sim.run.execution.game_worker import GameWorker
    from sim.run.plan import load_plan

    class TimedWorker(GameWorker):
        seconds = 0.0

        def run_loop(self, first: int, count: int) -> None:
            start = time.thread_time()
            super().run_loop(first, count)
            self.seconds += time.thread_time() - start

    plan = load_plan(config_path(config), [f"players={strategy}"], players=4, seed=1)
    return TimedWorker(plan, StopFlag())


def seconds_to_play(case: tuple[str, str]) -> float:
    worker = worker_for(*case)
    worker.seconds = 0.0
    worker.play(range(GAMES[case]))
    return float(worker.seconds)


def compile_build(root: str, name: str, llvm_variants: list[str]) -> dict[str, float]:
    """Compile one build, and its variants in LLVM, and return the processor seconds that each takes in all."""
    use_build(root, name)
    from sim.core.compiler import entries
    from sim.core.compiler.backend.emit import emit_all
    from sim.core.compiler.cache import keep_code

    with IN_TRANSLATION.get(name, nullcontext)():
        for case in GAMES:
            worker_for(*case)
    translation = time.process_time()
    seconds = {name: translation + os.times().children_user}
    for variant in llvm_variants:
        use_build(root, variant)
        start = os.times().children_user
        with IN_LLVM[variant]():
            for function, code in emit_all(list(entries._entries), entries.SYMBOL):
                keep_code(function, code)
        seconds[variant] = translation + os.times().children_user - start
    return seconds


def compile_builds(root: str, names: list[str]) -> dict[str, float]:
    jobs: dict[str, list[str]] = {name: [] for name in names if name in IN_TRANSLATION}
    jobs[NORMAL] = [name for name in names if name in IN_LLVM]
    slowest_first = sorted(jobs, key=lambda name: name != NORMAL)
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool:
        builds = [pool.submit(compile_build, root, name, jobs[name]) for name in slowest_first]
        return {name: seconds for build in builds for name, seconds in build.result().items()}


def time_builds(root: str, builds: list[str], rounds: int) -> list[list[float]]:
    """Return, for each build and case, the median ratio of its time to the first build's in the same round."""
    pools = [ProcessPoolExecutor(1, get_context("spawn"), use_build, (root, name)) for name in builds]
    ratios: list[list[float]] = [[] for _ in builds]
    for case in GAMES:
        seconds: list[list[float]] = [[] for _ in builds]
        for round_ in range(1 + rounds):  # the first round only warms up
            for index in range(len(builds))[:: -1 if round_ % 2 else 1]:
                seconds[index].append(pools[index].submit(seconds_to_play, case).result())
        for row, own in zip(ratios, seconds, strict=True):
            row.append(statistics.median(map(truediv, own[1:], seconds[0][1:])))
    for pool in pools:
        pool.shutdown()
    return ratios


def main() -> None:
    known = [*IN_TRANSLATION, *IN_LLVM]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--rounds", type=int, default=30, metavar="N", help="how many rounds are timed")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no optimisation {unknown[0]}. Choose from {', '.join(known)}.")
    names = options.names or known
    with tempfile.TemporaryDirectory() as root:
        seconds = compile_builds(root, names)
        print(f"The normal build compiles both games in {seconds[NORMAL]:.0f} s of processor time.", flush=True)
        ratios = time_builds(root, [NORMAL, NORMAL, *names], options.rounds)[1:]
    print("Each figure is the extra time that is taken without the optimisation.\n")
    headings = [
        "compiling",
        *(f"{config.partition('_')[0].removesuffix('4p')} {strategy}" for config, strategy in GAMES),
    ]
    print(" " * 24 + "".join(f"{heading:>19}" for heading in headings))
    for name, row in zip([NORMAL, *names], ratios, strict=True):
        figures = "".join(f"{ratio - 1:>+19.1%}" for ratio in (seconds[name] / seconds[NORMAL], *row))
        print(f"{'(noise)' if name == NORMAL else name:<24}{figures}")


if __name__ == "__main__":
    main()
