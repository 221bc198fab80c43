"""Measuring the processor time that a strategy takes over a decision, in games that count for nothing else."""

import sys
import time
from contextlib import redirect_stdout

from analysis.format.ladder import Timing
from sim.core.contract.engine import StopFlag
from sim.run.execution.game_worker import GameWorker
from sim.run.execution.threads import run_stoppable
from sim.run.plan import Plan
from sim.studies.matches import with_settings

ENOUGH_SECONDS = 0.08
"""This is several ticks of the coarsest clock, which is that of Windows."""
GROWTH = 4


def time_decisions(plan: Plan) -> Timing:
    """Time a plan that has one strategy in every seat, so that every decision is its own. Making the moves counts."""
    signal = StopFlag()
    worker = GameWorker(with_settings(plan, log="games"), signal)
    with redirect_stdout(sys.stderr):  # what a user's strategy prints is not a result
        return run_stoppable(lambda: _measure(worker), signal)


def _measure(worker: GameWorker) -> Timing:
    """Play more and more games, until they take long enough to time."""
    games, timing = 1, Timing(seconds=0.0, decisions=0)
    while timing.seconds < ENOUGH_SECONDS:
        start = time.thread_time()
        frames = worker.play(range(games))
        if frames is None:
            break
        timing = Timing(seconds=time.thread_time() - start, decisions=int(frames["games"]["decisions"].sum()))
        games *= GROWTH
    return timing
