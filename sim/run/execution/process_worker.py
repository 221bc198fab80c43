"""A worker for line-ups with Python seats. It has a process play for it, and turns that process's logs into rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sim.core.contract.engine import OVER, StopFlag
from sim.core.errors import PlayError
from sim.run.execution.deputy import Deputy
from sim.run.execution.game_worker import GameWorker
from sim.run.loops.games import CommonLog, entry_in
from sim.run.plan import Plan
from strategies.plugins.spec import PluginSpec


class ProcessWorker(GameWorker):
    def __init__(self, plan: Plan, signal: StopFlag) -> None:
        """Compiles all that the process will need, so that it has only to load it."""
        super().__init__(plan, signal)
        kinds = [plan.game.state_type, plan.game.log_type, CommonLog]
        self._deputy: Deputy[None] = Deputy(plan.heuristics, partial(_start, plan), kinds, signal)

    def run_loop(self, first: int, count: int) -> None:
        if self.signal.stop:
            return
        table, played = self.context, self.context.games_played
        table.position, table.log, table.common_log = self._deputy.records

        def count_games() -> None:
            table.games_played = played + table.common_log.game_count

        try:
            self._deputy.play(first, count, count_games)
        except ChildProcessError as error:
            raise self._death(first, str(error)) from None
        finally:
            count_games()

    def close(self) -> None:
        self._deputy.dismiss()

    def _death(self, first: int, how: str) -> PlayError:
        """The position that the process left behind tells whose turn it was."""
        plan, position, game = self.plan, self.context.position, first + self.context.common_log.game_count
        if position.seats and position.mover != OVER:
            spec = plan.specs[plan.line_up[entry_in(self.context, game, position.mover)]]
            if isinstance(spec, PluginSpec):
                return self._failure(first, spec.crash_error(how))
        return PlayError(f"in game {game}, a process that was playing {how}. If memory ran out, use fewer --jobs.")


def _start(plan: Plan, signal: StopFlag, *records: Any) -> Callable[[int, int], None]:
    worker = GameWorker(plan, signal)
    worker.context.position, worker.context.log, worker.context.common_log = records
    return worker.run_loop
