"""A game in which a person holds one seat, and the line-up's strategies the others."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from reports.render.formatting import seat_name
from sim.core.compiler import native
from sim.core.contract.engine import OVER, Moves, StopFlag
from sim.core.datatypes.records import fill
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, start_stream
from sim.core.errors import PlayError
from sim.core.text.narrator import Line, Narrator
from sim.run.execution.threads import run_stoppable
from sim.run.plan import Plan
from strategies.built_in import HeuristicSpec, SearchSpec
from strategies.plugins.faults import PluginError, guard_user_code
from strategies.plugins.spec import PluginSpec

YOU = "You"

T = TypeVar("T")


def run_interruptibly(play: Callable[[], T], signal: StopFlag) -> T:
    """Run compiled code, which ignores Ctrl-C, on another thread, while this one waits for it or for Ctrl-C."""
    with guard_user_code():
        return run_stoppable(play, signal)


@dataclass(frozen=True)
class MadeMove:
    """A move that was chosen, which undo needs to play again."""

    seat: int
    move: int
    counter: int
    """The counter of the seat's random stream after the choice."""


class InteractiveSession:
    """A game of `sim play`."""

    def __init__(self, plan: Plan, seat: int, deal: int) -> None:
        """Compile the game and its strategies, or load them. An adviser gives the hints for the person's seat."""
        self.plan, self.seat, self.deal = plan, seat, deal
        self._engine = plan.game.engine(plan.tables)
        self.adviser, hints = (
            ("A search", SearchSpec()) if plan.heuristics.unrated else ("The heuristic", HeuristicSpec())
        )
        self._specs = [hints if at == seat else plan.specs[text] for at, text in enumerate(plan.line_up)]
        self._strategies = [spec.make(plan.heuristics, plan.tables) for spec in self._specs]
        self._history: list[MadeMove] = []
        self.opening = self._start()

    @property
    def is_over(self) -> bool:
        return bool(self.narrator.state.mover == OVER)

    def play_on(self) -> Iterator[Line]:
        """Play and narrate until the person has a choice, or the game ends."""
        yield from self._forced_moves()
        while self.narrator.state.mover not in (self.seat, OVER):
            yield from self.make(self._choice(self._streams[self.narrator.state.mover]))
            yield from self._forced_moves()

    def make(self, move: int) -> list[Line]:
        """Make the mover's move, and return its narration."""
        mover = self.narrator.state.mover
        self._history.append(MadeMove(mover, move, self._streams[mover].counter))
        return self.narrator.make(move)

    def hint(self) -> int:
        """Return the adviser's move for the person. Asking again gives the same answer."""
        stream = Stream()
        stream.counter = self._streams[self.seat].counter
        return self._choice(stream)

    def undo(self) -> bool:
        """Go back to the person's last decision, and say whether there was one.

        Each plug-in plays the game again up to there, so that it remembers nothing of what is undone.
        """
        own = [number for number, decision in enumerate(self._history) if decision.seat == self.seat]
        if not own:
            return False
        kept, self._history = self._history[: own[-1]], []
        self._start()
        for decision in kept:
            self._forced_moves()
            if isinstance(self._specs[decision.seat], PluginSpec):
                self._choice(self._streams[decision.seat])
            self._streams[decision.seat].counter = decision.counter
            self.make(decision.move)
        self._forced_moves()
        return True

    def _start(self) -> list[Line]:
        plan, seats, seed = self.plan, range(len(self.plan.line_up)), self.plan.config.settings.seed
        names = [YOU if seat == self.seat else seat_name(seat) for seat in seats]
        strategies = ["" if seat == self.seat else plan.line_up[seat] for seat in seats]
        narrator: Narrator = plan.game.narrator_type(plan.game, plan.tables, names, strategies, self.seat)
        self.narrator = narrator
        self._streams = [Stream() for _ in seats]
        for seat in seats:
            start_stream(self._streams[seat], seed, self.deal, SEAT_PURPOSES + seat)
        return self.narrator.set_up(seed, self.deal)

    def _forced_moves(self) -> list[Line]:
        lines = []
        while not self.is_over and len(legal := self.narrator.legal()) == 1:
            lines += self.narrator.make(legal[0], forced=True)
        return lines

    def _choice(self, stream: Stream) -> int:
        state, legal, moves = self.narrator.state, self.narrator.legal(), Moves()
        moves.count = len(legal)
        fill(moves.items, legal)
        strategy = self._strategies[state.mover]
        choose: Callable[..., int] = native(strategy.choose)
        try:
            return run_interruptibly(
                lambda: choose(strategy.memory, self._engine, state, moves, stream), self._engine.signal
            )
        except PluginError as error:
            raise PlayError(f"{error.place}: as the {seat_name(state.mover)}, {error.problem}") from None
