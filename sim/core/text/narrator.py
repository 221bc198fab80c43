"""Puts a game's positions and moves into the rules' words. Each game's `text` folder has a subclass.

A narrator runs the rules as plain Python and listens to the events that they report. It compares the state at the start
and end of each event, and tells the difference with that event as its cause. A change outside any event is told as the
move's own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from typing import Any

from sim.core.contract.engine import OVER, Moves, Position, Result, copy_position
from sim.core.contract.game import Game, components_of
from sim.core.datatypes.events import listening
from sim.core.datatypes.records import Record

PRESENT = {"paid": "pay", "gained": "gain", "took": "take", "discarded": "discard"}


Handlers = Mapping[Any, Callable[..., AbstractContextManager[None] | None]]
"""A function for each event, which takes its details. A context that it returns stays open until the event ends."""


class Style(Enum):
    """The role of a line, which decides how it is printed."""

    TITLE = auto()
    HEADING = auto()
    FACT = auto()
    MOVE = auto()
    DETAIL = auto()


@dataclass(frozen=True)
class Line:
    """One line of narration."""

    style: Style
    text: str


@dataclass(frozen=True)
class Cause:
    """Why the state is changing, as the narration labels it."""

    label: str = ""
    loss: str = "paid"
    """The verb for what a player parts with."""


class Narrator(ABC):
    """Plays one game and tells it, as the seat `viewer` may see it. Without a viewer nothing is secret."""

    tie_break: str
    """What decides between equal scores. It is empty if nothing does."""

    def __init__(
        self, game: Game, tables: Record, names: Sequence[str], strategies: Sequence[str], viewer: int | None = None
    ) -> None:
        """Take a name for each seat, and a strategy, which may be blank."""
        self.game, self.names, self.strategies, self.viewer = game, list(names), strategies, viewer
        self.tables: Any = tables
        self.components = components_of(tables)
        self.cards = game.catalog(self.components)
        self.names += self._automatic_players()
        self.state: Any = game.state_type()
        self._told: Any = game.state_type()
        self._lines: list[Line] = []
        self._cause, self._is_quiet = Cause(), False
        self._open_events: list[ExitStack] = []
        self._handlers = self._event_handlers()
        self._subject: int | None = None

    def set_up(self, seed: int, deal: int) -> list[Line]:
        """Start the game, and return the lines that tell its setup."""
        self.say(Style.TITLE, "Setup")
        return self._run_rule(self.game.set_up, seed, deal)

    def legal(self) -> list[int]:
        """Return the mover's legal moves."""
        moves: Any = Moves()
        self.game.list_moves(self.state, self.tables, moves)
        return list(moves.items[: moves.count])

    def make(self, move: int, forced: bool = False) -> list[Line]:
        """Make a legal move, and return the lines that tell it and all that follows from it."""
        mover = self.state.mover
        public_name = None if self.sees(mover) else self._public_name(move)
        mark = ", forced" if forced and not public_name else ""  # a lack of choice may betray a secret
        self.say(Style.MOVE, f"{self.seated(mover)}{mark}: {public_name or self.name(move)}.", mover)
        self._cause = Cause(loss=self._loss_verb(move))
        return self._run_rule(self.game.apply, move)

    def name(self, move: int) -> str:
        """Return a legal move in the rules' words."""
        return self.game.name_move(self.components, self.game.detail(self.state, self.tables, move))[1]

    def seated(self, seat: int) -> str:
        """Return a seat's name with its strategy."""
        return f"{self.names[seat]} ({self.strategies[seat]})" if self.strategies[seat] else self.names[seat]

    def sees(self, seat: int) -> bool:
        """Say whether this seat's secrets may be told."""
        return self.viewer in (None, seat)

    def result(self) -> Result:
        """Return the scores as if the game ended now."""
        result = Result()
        self.game.score(self.state, self.tables, result)
        return result

    def on_start(self, event: IntEnum, *details: int) -> None:
        """Pass an event of the rules to its handler."""
        scope = ExitStack()
        if not self._is_quiet and (context := self._handlers[event](*details)):
            scope.enter_context(context)
        self._open_events.append(scope)

    def on_end(self, event: IntEnum) -> None:
        self._open_events.pop().close()

    # What each game adds

    @abstractmethod
    def table(self, whole: bool) -> Iterable[Line]:
        """Show the position: all that the viewer may see, or only what it needs for its decision."""

    @abstractmethod
    def question(self) -> str:
        """Return the question that the mover is asked."""

    @abstractmethod
    def has_turn_order(self) -> bool:
        """Say whether the turn order is known. Until it is, a seat's number is a secret."""

    @abstractmethod
    def note(self, move: int) -> str:
        """Return what the mover must know of this move that neither its name nor the table says."""

    @abstractmethod
    def score_pad(self, seat: int) -> Mapping[str, int]:
        """Return the parts of a seat's final score, by their labels."""

    @abstractmethod
    def score_notes(self) -> Iterable[Line]:
        """Explain where the parts of the final scores come from, with every secret revealed."""

    def solo_result(self) -> Iterable[str]:
        """Return the sentences that say how a solo game came out."""
        return ()

    @abstractmethod
    def _event_handlers(self) -> Handlers:
        """Return the function that tells each of the game's events."""

    @abstractmethod
    def _tell_changes(self, old: Any) -> None:
        """Say how the state differs from an earlier one."""

    @abstractmethod
    def _public_name(self, move: int) -> str | None:
        """Return what the other players see of a secret move, or None if it is no secret."""

    def _automatic_players(self) -> list[str]:
        """Return the names of the opponents that the rules themselves play. They sit after the players."""
        return []

    def _loss_verb(self, move: int) -> str:
        """Return the verb for what a player parts with in this move."""
        return Cause.loss

    # What the games' narrators call

    def say(self, style: Style, text: str, subject: int | None = None) -> None:
        """Add a line. If it has a subject, what `tell` says next of that seat leaves out its name."""
        self._lines.append(Line(style, text))
        self._subject = subject

    def recap(self, lines: Iterable[Line]) -> None:
        """Add lines that only the reader of a replay needs. A player has the table to look at."""
        if self.viewer is None:
            for line in lines:
                self.say(line.style, line.text)

    def tell(self, seat: int, clauses: Sequence[str]) -> None:
        """Add a sentence on what happened to a seat, from clauses in the past tense."""
        if clauses and seat == self._subject and not self._cause.label and self._merge_into_move(clauses[0]):
            clauses = clauses[1:]
        if not clauses:
            return
        text, label, is_known = "; ".join(clauses), self._cause.label, seat == self._subject
        text = text if is_known else f"{self.names[seat]} {text}"
        text = f"{label}: {text}." if label else f"{text[0].upper()}{text[1:]}."
        if is_known and not label and self._lines[-1].style == Style.MOVE:
            self._lines[-1] = Line(Style.MOVE, f"{self._lines[-1].text} {text}")
        else:
            self.say(Style.DETAIL, text, self._subject if is_known else None)

    def counts_changed(self, old: Mapping[str, int], new: Mapping[str, int], name: Callable[..., str]) -> list[str]:
        """Return clauses for what was lost and gained. `name` puts a thing and an amount of it into words."""
        clauses = []
        for verb, sign in ((self._cause.loss, -1), ("gained", 1)):
            changed = [thing for thing in new if sign * (new[thing] - old[thing]) > 0]
            items = [f"{name(thing, abs(new[thing] - old[thing]))} (now {new[thing]})" for thing in changed]
            clauses += [f"{verb} {', '.join(items)}"] if items else []
        return clauses

    def catch_up(self) -> None:
        """Tell every change to the state that has not been told yet."""
        self._tell_changes(self._told)
        copy_position(self._told, self.state)

    @contextmanager
    def because(self, label: str | None = None, loss: str | None = None) -> Iterator[None]:
        """Tell what changes in this block apart from what comes before and after. None keeps the present cause."""
        self.catch_up()
        outer = self._cause
        self._cause = replace(outer, label=outer.label if label is None else label, loss=loss or outer.loss)
        yield
        self.catch_up()
        self._cause = outer

    def separately(self) -> AbstractContextManager[None]:
        """Tell this block's changes by themselves, so that a gain and a payment do not cancel."""
        return self.because()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Tell nothing of what changes in this block."""
        self._is_quiet = True
        yield
        self._is_quiet = False
        copy_position(self._told, self.state)

    def _merge_into_move(self, clause: str) -> bool:
        """Merge a clause that only repeats the move, as "paid 1 sun (now 4)" does "pay 1 sun", and say if it did."""
        said = clause.partition(" (now ")[0]
        last, count, (verb, _, rest) = self._lines[-1].text, clause[len(said) :], said.partition(" ")
        if verb not in PRESENT or "," in count or not last.endswith(f": {PRESENT[verb]} {rest}."):
            return False
        self._lines[-1] = Line(Style.MOVE, f"{last[:-1]}{count}.")
        return True

    def _run_rule(self, rule: Callable[..., None], *arguments: int) -> list[Line]:
        with listening(self):
            rule(self.state, self.tables, *arguments)
        self.catch_up()
        lines, self._lines = self._lines, []
        return lines


def describe(game: Game, tables: Record, state: Position, viewer: int | None = None) -> str:
    """Return the whole position in words, as the viewer sees it: by default the mover, and at the end everyone."""
    if viewer is None and state.mover != OVER:
        viewer = state.mover
    seats = range(state.seats)
    narrator: Narrator = game.narrator_type(game, tables, [f"Seat {seat}" for seat in seats], [""] * len(seats), viewer)
    narrator.state = state
    if not narrator.has_turn_order():
        narrator.names[: len(seats)] = ["You" if seat == viewer else "A rival" for seat in seats]
    lines = [f"  {line.text}" if line.style == Style.DETAIL else line.text for line in narrator.table(whole=True)]
    if state.mover == OVER:
        return "\n".join([*lines, "The game is over."])
    return "\n".join(
        [*lines, f"To decide ({game.decision_name(state)}): {narrator.names[state.mover]}. {narrator.question()}"]
    )


def seat_points_text(points: int) -> str:
    """Return a seat's points from the table `seats` in words."""
    return f"{abs(points)} point{'' if abs(points) == 1 else 's'} to {'add' if points > 0 else 'take off'} at the end"


def fact(text: str) -> Line:
    """Return a line that states a fact."""
    return Line(Style.FACT, text)


def detail(text: str) -> Line:
    """Return an indented line that adds to the one above."""
    return Line(Style.DETAIL, text)
