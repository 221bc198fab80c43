"""Playing a plan's games. Where a seat is written in Python, each thread has a process play for it."""

from functools import partial

from sim.run.execution.game_worker import GameWorker
from sim.run.execution.process_worker import ProcessWorker
from sim.run.execution.work import Work, WorkCrew
from sim.run.plan import Plan
from strategies.plugins.spec import PluginSpec

CHUNK_GAMES = 4096
CHUNK_EFFORT = 4 * CHUNK_GAMES
"""Slow strategies get smaller chunks, so that finished games reach the disk every few seconds."""
MOVE_LOG_EFFORT = 12


def deals_per_chunk(plan: Plan) -> int:
    effort = sum(plan.specs[text].effort for text in plan.line_up)
    effort += MOVE_LOG_EFFORT if plan.config.settings.log == "moves" else 0
    return max(1, min(CHUNK_GAMES, CHUNK_EFFORT // effort) // plan.rotations)


class Batch(WorkCrew):
    def __init__(self, plan: Plan, jobs: int | None = None, first_deal: int = 0) -> None:
        kind = ProcessWorker if any(isinstance(plan.specs[text], PluginSpec) for text in plan.line_up) else GameWorker
        deals = range(first_deal, plan.deals)
        super().__init__(Work(plan.heuristics, partial(kind, plan)), jobs, deals, deals_per_chunk(plan), plan.rotations)
