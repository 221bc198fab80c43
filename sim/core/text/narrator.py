"""Telling a game in the rules' words. Each game's `telling.py` adds its own.

The engine keeps no log of events. So a teller runs the rules as the plain Python that they are, and compares the state
before and after each rule that it watches. A change that no watched rule made is still told, as the move's own.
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
    TITLE = auto()
    HEADING = auto()
    FACT = auto()
    MOVE = auto()
    DETAIL = auto()


@dataclass(frozen=True)
class Line:
    style: Style
    text: str


@dataclass(frozen=True)
class Cause:
    label: str = ""
    loss: str = "paid"
    """The verb for what a player parts with."""


class Narrator(ABC):
    """One game, as the seat `viewer` may see it. Without a viewer nothing is secret."""

    tie_break: str
    """What decides between equal scores."""

    def __init__(
        self, game: Game, tables: Record, names: Sequence[str], strategies: Sequence[str], viewer: int | None = None
    ) -> None:
        """Each seat has a name and, unless that is blank, a strategy."""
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
        self.say(Style.TITLE, "Setup")
        return self._run_rule(self.game.set_up, seed, deal)

    def legal(self) -> list[int]:
        moves: Any = Moves()
        self.game.list_moves(self.state, self.tables, moves)
        return list(moves.items[: moves.count])

    def make(self, move: int, forced: bool = False) -> list[Line]:
        mover = self.state.mover
        public_name = None if self.sees(mover) else self._public_name(move)
        mark = ", forced" if forced and not public_name else ""  # a lack of choice may betray a secret
        self.say(Style.MOVE, f"{self.seated(mover)}{mark}: {public_name or self.name(move)}.", mover)
        self._cause = Cause(loss=self._loss_verb(move))
        return self._run_rule(self.game.apply, move)

    def name(self, move: int) -> str:
        return self.game.name_move(self.components, self.game.detail(self.state, self.tables, move))[1]

    def seated(self, seat: int) -> str:
        return f"{self.names[seat]} ({self.strategies[seat]})" if self.strategies[seat] else self.names[seat]

    def sees(self, seat: int) -> bool:
        """Whether this seat's secrets may be told."""
        return self.viewer in (None, seat)

    def result(self) -> Result:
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
        """What the viewer needs for its decision, or else all that it may see."""

    @abstractmethod
    def question(self) -> str:
        """What the mover is asked."""

    @abstractmethod
    def decision(self) -> str:
        """Return the word for the mover's decision, as views show it."""

    @abstractmethod
    def has_turn_order(self) -> bool:
        """Say whether the turn order is known. Until it is, a seat's number is a secret."""

    @abstractmethod
    def note(self, move: int) -> str:
        """What the mover must know of this move that neither its name nor the table says."""

    @abstractmethod
    def score_pad(self, seat: int) -> Mapping[str, int]:
        """The parts of the final score."""

    @abstractmethod
    def score_notes(self) -> Iterable[Line]:
        """Where those parts come from, with every secret laid open."""

    def solo_result(self) -> Iterable[str]:
        return ()

    @abstractmethod
    def _event_handlers(self) -> Handlers:
        """Return the function that tells each of the game's events."""

    @abstractmethod
    def _tell_changes(self, old: Any) -> None:
        """Say how the state differs from an earlier one."""

    @abstractmethod
    def _public_name(self, move: int) -> str | None:
        """What the others see of a secret move."""

    def _automatic_players(self) -> list[str]:
        """Return the names of the opponents that the rules themselves play. They sit after the players."""
        return []

    def _loss_verb(self, move: int) -> str:
        return Cause.loss

    # What the games' narrators call

    def say(self, style: Style, text: str, subject: int | None = None) -> None:
        """What `tell` says next of the subject needs no name."""
        self._lines.append(Line(style, text))
        self._subject = subject

    def recap(self, lines: Iterable[Line]) -> None:
        """For the reader of a replay. A player has the table to look at."""
        if self.viewer is None:
            for line in lines:
                self.say(line.style, line.text)

    def tell(self, seat: int, clauses: Sequence[str]) -> None:
        """What befell a seat, in the past tense."""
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
        """`name` takes a thing and an amount of it."""
        clauses = []
        for verb, sign in ((self._cause.loss, -1), ("gained", 1)):
            changed = [thing for thing in new if sign * (new[thing] - old[thing]) > 0]
            items = [f"{name(thing, abs(new[thing] - old[thing]))} (now {new[thing]})" for thing in changed]
            clauses += [f"{verb} {', '.join(items)}"] if items else []
        return clauses

    def catch_up(self) -> None:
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
        """So that a gain and a payment do not cancel."""
        return self.because()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Tell nothing of what changes in this block."""
        self._is_quiet = True
        yield
        self._is_quiet = False
        copy_position(self._told, self.state)

    def _merge_into_move(self, clause: str) -> bool:
        """If it only repeats the move, as "paid 1 sun (now 4)" does "pay 1 sun", the move takes its count."""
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
        [*lines, f"To decide ({narrator.decision()}): {narrator.names[state.mover]}. {narrator.question()}"]
    )


def fact(text: str) -> Line:
    return Line(Style.FACT, text)


def detail(text: str) -> Line:
    return Line(Style.DETAIL, text)
