"""Playing a plan's games. Where a seat is written in Python, each thread has a process play for it."""

from collections.abc import Iterator

from sim.core.engine import Signal
from sim.run.crew import Crew, split_deals, workers_for
from sim.run.plan import Plan
from sim.run.process_worker import ProcessWorker
from sim.run.worker import Worker
from strategies.plugins.spec import PluginSpec

CHUNK_GAMES = 4096
CHUNK_EFFORT = 4 * CHUNK_GAMES
"""Slow strategies get smaller chunks, so that finished games reach the disk every few seconds."""
MOVE_LOG_EFFORT = 12


def deals_a_chunk(plan: Plan) -> int:
    effort = sum(plan.specs[text].effort for text in plan.line_up)
    effort += MOVE_LOG_EFFORT if plan.config.settings.log == "moves" else 0
    return max(1, min(CHUNK_GAMES, CHUNK_EFFORT // effort) // plan.rotations)


def chunks(plan: Plan, jobs: int, first_deal: int = 0) -> Iterator[range]:
    """Ranges of games, each of whole deals."""
    for deals in split_deals(range(first_deal, plan.deals), deals_a_chunk(plan), jobs):
        yield range(deals.start * plan.rotations, deals.stop * plan.rotations)


class Batch(Crew):
    def __init__(self, plan: Plan, jobs: int | None = None, first_deal: int = 0) -> None:
        """Compiles what the plan needs, before any thread starts. By default there is a job for each core."""
        signal = Signal()
        kind = ProcessWorker if any(isinstance(plan.specs[text], PluginSpec) for text in plan.line_up) else Worker
        workers = [kind(plan, signal) for _ in range(workers_for(jobs, plan.deals - first_deal))]
        super().__init__(workers, signal, chunks(plan, len(workers), first_deal))
