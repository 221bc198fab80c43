"""A batch plays the games of a plan and logs them."""

from functools import partial

from sim.run.execution.game_worker import GameWorker
from sim.run.execution.pool import WorkerFactory, WorkerPool
from sim.run.plan import Plan

CHUNK_GAMES = 8192
CHUNK_EFFORT = 16_384
"""The most work in one chunk. Slow strategies get fewer games, so that results reach the disk every few seconds."""
MOVE_LOG_EFFORT = 12


def deals_per_chunk(plan: Plan) -> int:
    """Return the most deals that one chunk of this plan's games may hold."""
    effort = sum(plan.specs[text].effort for text in plan.line_up)
    effort += MOVE_LOG_EFFORT if plan.config.settings.log == "moves" else 0
    is_quickest = effort == len(plan.line_up)  # as in random or heuristic play, where each file's fixed cost counts
    return max(1, (CHUNK_GAMES if is_quickest else min(CHUNK_GAMES, CHUNK_EFFORT // effort)) // plan.rotations)


class Batch(WorkerPool):
    """The worker pool that plays a plan's deals, from `first_deal` on."""

    def __init__(self, plan: Plan, jobs: int | None = None, first_deal: int = 0) -> None:
        factory = WorkerFactory(plan.heuristics, partial(GameWorker, plan), plan.runs_python)
        super().__init__(factory, jobs, range(first_deal, plan.deals), deals_per_chunk(plan), plan.rotations)


def compile_batch(plan: Plan) -> None:
    """Compile all that a batch of this plan needs, and play nothing."""
    for worker in Batch(plan, 1).workers:
        worker.close()
