"""A worker for line-ups with Python seats. It has a process play for it, and turns that process's logs into rows."""

from typing import TYPE_CHECKING

from sim.core.engine import OVER, Signal
from sim.core.errors import PlayError
from sim.run.loop import entry_in
from sim.run.plan import Plan
from sim.run.worker import Worker
from strategies.plugins.faults import PluginError
from strategies.plugins.spec import PluginSpec

if TYPE_CHECKING:
    from sim.run.processes import Process

POLL_SECONDS = 0.05
POLLS_TO_STOP = 10
"""A process that has not stopped by then is deep in a plug-in's thoughts, and is ended."""


class ProcessWorker(Worker):
    def __init__(self, plan: Plan, signal: Signal) -> None:
        """Compiles all that the process will need, so that it has only to load it."""
        super().__init__(plan, signal)
        self._process: Process | None = None

    def fill_logs(self, first: int, count: int) -> None:
        if self.signal.stop:
            return
        process, table, patience = self._hire(), self.table, POLLS_TO_STOP
        played = table.games_played
        process.start_games(first, count)
        try:
            while not process.has_finished(POLL_SECONDS):
                table.games_played = played + table.ledger.game_count
                if self.signal.stop:
                    process.shared.signal.stop = True
                    if (patience := patience - 1) == 0:
                        process.end()
                        return
        except ChildProcessError as error:
            raise self._death(first, str(error)) from None
        finally:
            table.games_played = played + table.ledger.game_count

    def close(self) -> None:
        if self._process:
            self._process.dismiss()
            self._process = None

    def _hire(self) -> "Process":
        from sim.run.processes import hire  # compiled line-ups need none of what this imports

        if self._process is None:
            self._process = hire(self.plan)
            self._process.shared.lend_to(self.table)
        return self._process

    def _death(self, first: int, how: str) -> PlayError:
        """The position that the process left behind tells whose turn it was."""
        plan, position, game = self.plan, self.table.position, first + self.table.ledger.game_count
        if position.seats and position.mover != OVER:
            spec = plan.specs[plan.line_up[entry_in(self.table, game, position.mover)]]
            if isinstance(spec, PluginSpec):
                plugin = spec.load()
                cure = "Look there for a crash or for too much use of memory."
                return self._failure(first, PluginError(plugin.place, f"the process of {plugin.name} {how}. {cure}"))
        return PlayError(f"in game {game}, a process that was playing {how}. If memory ran out, use fewer --jobs.")
