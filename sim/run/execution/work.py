"""Work that can be played anywhere, and the crew that plays it: on this machine, or on the cluster that is in use."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from sim.core.contract.engine import StopFlag
from sim.run.execution.pool import Hand, WorkerPool, split_deals, worker_count
from sim.run.storage.chunks import Frames
from strategies.contract import GameHeuristics

Save = Callable[[range, Frames], None]


class Work(NamedTuple):
    heuristics: GameHeuristics
    hand: Callable[[StopFlag], Hand]
    """Makes one thread's worker, and compiles what that needs. It can be packed."""


class Errand(Protocol):
    """Work that others play. `WorkerPool` describes each member."""

    @property
    def threads(self) -> int: ...
    @property
    def games_played(self) -> int: ...
    def play_chunks(self, chunks: Iterable[range], save: Save) -> None: ...


active_cluster: ContextVar[Callable[[Work, int | None, StopFlag], Errand] | None] = ContextVar(
    "send_away", default=None
)
"""Set while a cluster is in use. It takes the work, the jobs and the signal to watch."""


class WorkCrew(WorkerPool):
    def __init__(self, work: Work, jobs: int | None, deals: range, most: int, games_a_deal: int = 1) -> None:
        """A chunk has at most `most` deals. Work for this machine is compiled now, before any thread starts."""
        signal, send = StopFlag(), active_cluster.get()
        self._errand = send(work, jobs, signal) if send else None
        workers = [] if self._errand else [work.hand(signal) for _ in range(worker_count(jobs, len(deals)))]
        shares = split_deals(deals, most, self._errand.threads if self._errand else len(workers))
        super().__init__(
            workers, signal, (range(each.start * games_a_deal, each.stop * games_a_deal) for each in shares)
        )

    @property
    def threads(self) -> int:
        return self._errand.threads if self._errand else super().threads

    @property
    def games_played(self) -> int:
        return self._errand.games_played if self._errand else super().games_played

    def play_chunks(self, chunks: Iterable[range], save: Save) -> None:
        play = self._errand.play_chunks if self._errand else super().play_chunks
        play(chunks, save)
