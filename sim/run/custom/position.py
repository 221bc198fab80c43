"""One game in progress: an object of the designer's class. Every call to their code goes through here."""

import copy
import math
import reprlib
from collections.abc import Mapping, Sequence
from numbers import Real
from random import Random
from typing import Any, Self

from sim.core.contract.engine import MAX_MOVES, MAX_SEATS, OVER, Result
from sim.core.errors import unknown
from sim.run.custom.code import GameClass
from sim.run.custom.tables import GameRow
from strategies.plugins.faults import PluginError, fault_of, is_ctrl_c

LONGEST_GAME = 100_000
"""A game that has not ended after so many moves is taken never to end."""
MAX_SCORE = 100_000_000
LONGEST_TEXT = 200
UNHASHABLE = "a move cannot be hashed. Use a tuple in place of a list or a dict, and give a dataclass frozen=True."
EVERY_SEAT = tuple(range(MAX_SEATS))


class GameTables(dict[str, list[GameRow]]):
    """The tables as one game gets them. The lists are its own, to shuffle and to draw from."""

    def __missing__(self, name: str) -> list[GameRow]:
        raise LookupError(unknown("table", name, self) if self else f'no sheet of "{name}" is named under [components]')


def deal_key(seed: int, deal: int) -> int:
    """Return the number from which a deal's luck comes."""
    return seed << 64 | deal


def text_of(move: object) -> str:
    """Return a move as the logs and the narration show it."""
    return str(move)[:LONGEST_TEXT]


class CustomPosition:
    """Holds the designer's object with its mover and its legal moves. Whatever that does wrong raises PluginError."""

    def __init__(self, rules: GameClass, players: int, tables: Mapping[str, list[GameRow]], key: int) -> None:
        """Set up a game, whose luck comes from the key."""
        self.rules, self.seats, self.rng = rules, players, Random(key)
        self.made, self.is_copy, self.mover, self._every_seat = 0, False, OVER, EVERY_SEAT[:players]
        self.moves: list[Any] = []
        self.codes: list[int] | None = None
        """The engine's code for each of `moves`, or None while a move's code is its place in the list."""
        self.game: Any = None
        self._given: GameRow | None = None
        try:
            self.game = rules.type(players, GameTables({name: rows[:] for name, rows in tables.items()}), self.rng)
        except BaseException as error:
            raise self._raised(error, "__init__") from None
        self._list_moves()

    def apply(self, move: object) -> None:
        """Make one of `moves`, and list the next."""
        try:
            self.game.apply(move)
        except BaseException as error:
            raise self._raised(error, "apply", f'at move {self.made + 1} ("{text_of(move)}")') from None
        self.made += 1
        self._list_moves()

    def _list_moves(self) -> None:
        self.codes = None
        try:
            mover = getattr(self.game, "mover", "not set")
            self.moves = moves = [*self.game.moves()] if mover in self._every_seat else []
        except BaseException as error:
            raise self._raised(error, "moves") from None
        if moves and len(moves) <= MAX_MOVES and self.made < LONGEST_GAME:
            self.mover = int(mover)
        elif mover is None:
            self.mover = OVER
        else:
            raise self._cannot_go_on(mover)

    def _cannot_go_on(self, mover: object) -> PluginError:
        if mover not in self._every_seat:
            problem = (
                f"`mover` is {reprlib.repr(mover)}. Set it to a seat from 0 to {self.seats - 1}, or None at the end."
            )
            return self.fault("apply" if self.made else "__init__", problem)
        if self.made == LONGEST_GAME:
            return self.fault("apply", "the game has not ended. Make sure that `mover` becomes None in every game.")
        if self.moves:
            problem = f"there are {len(self.moves):,} legal moves, and {MAX_MOVES:,} is the most."
            return self.fault("moves", f"{problem} Split the choice into steps.")
        cure = "Offer a move such as a pass, skip that seat, or end the game by setting `mover` to None."
        return self.fault("moves", f"seat {mover} has no legal move. {cure}")

    def copy(self) -> Self:
        """Return a copy, which has a generator of its own in the same state."""
        other = copy.copy(self)
        other.is_copy, other.rng = True, Random.__new__(Random)
        other.rng.setstate(self.rng.getstate())
        try:
            has_own = "copy" in self.rules.methods
            other.game = self.game.copy() if has_own else copy.deepcopy(self.game, {id(self.rng): other.rng})
        except BaseException as error:
            raise self._raised(error, "copy") from None
        if other.game is self.game or not isinstance(other.game, type(self.game)):
            raise self.fault("copy", f"`copy` must return a new {self.rules.name}.")
        attributes = getattr(other.game, "__dict__", {})
        attributes.update({name: other.rng for name, value in attributes.items() if isinstance(value, Random)})
        return other

    def resample(self, key: int) -> None:
        """Deal again all that the mover cannot see, the luck to come included. The moves stay as they were listed."""
        self.rng.seed(key)
        if "resample" in self.rules.methods:
            self.call("resample", self.mover, self.rng)

    def put_card(self, seat: int, card: GameRow) -> None:
        """Give a seat a card, to find what that is worth."""
        self._given = card
        self.call("put_card", seat, card)
        self._list_moves()

    def score(self, result: Any) -> Result:
        """Fill in the result as if the game ended now, and return it."""
        result.score[: self.seats] = self.scores()
        if "tiebreaks" in self.rules.methods:
            result.tiebreak[: self.seats] = self._numbers("tiebreaks", self.call("tiebreaks"))
        return result  # type: ignore[no-any-return]

    def scores(self) -> list[int]:
        """Return each seat's score as if the game ended now."""
        return self._numbers("scores", self.call("scores"))

    def ratings(self) -> list[float]:
        """Return the game's own rating of each legal move."""
        ratings = [self.call("rate", move) for move in self.moves]
        for move, rating in zip(self.moves, ratings, strict=True):
            if not (isinstance(rating, int | float | Real) and math.isfinite(rating)):
                problem = f'`rate` gave {reprlib.repr(rating)} for "{text_of(move)}".'
                raise self.fault(
                    "rate", f"{problem} It must return a number for every move, and none that is infinite."
                )
        return ratings

    def score_parts(self, scores: list[int] | None = None) -> dict[str, list[int]]:
        """Return each part of the score for each seat, by its label. The scores may be given, to save time."""
        given = self.call("score_parts") if "score_parts" in self.rules.methods else {}
        if not isinstance(given, Mapping):
            raise self.fault("score_parts", '`score_parts` must return a dict, such as {"Cards": [3, 5]}.')
        parts = {str(label): self._numbers("score_parts", points) for label, points in given.items()}
        if parts and (sums := list(map(sum, zip(*parts.values(), strict=True)))) != (scores or self.scores()):
            raise self.fault("score_parts", f"the parts add up to {sums}, but the scores are {self.scores()}.")
        return parts

    def cards_taken(self) -> list[tuple[int, str, str]]:
        """Return the seat, the table and the id of each card that a seat has taken."""
        given = self.call("cards_taken") if "cards_taken" in self.rules.methods else [()] * self.seats
        try:
            return [(seat, card._table, card["id"]) for seat in range(self.seats) for card in given[seat]]
        except (TypeError, LookupError, AttributeError):
            raise self.fault("cards_taken", "`cards_taken` must return a list of rows for each seat.") from None

    def describe(self, seat: int) -> list[str]:
        """Return the lines that say what a seat sees."""
        text = self.call("describe", seat) if "describe" in self.rules.methods else ""
        if not isinstance(text, str):
            raise self.fault(
                "describe", f"`describe` gave {reprlib.repr(text)}. It must return text, and not print it."
            )
        return text.splitlines()

    def call(self, method: str, *arguments: object) -> Any:
        """Call one of the game's methods."""
        try:
            return getattr(self.game, method)(*arguments)
        except BaseException as error:
            raise self._raised(error, method) from None

    def fault(self, method: str, problem: str, place: str = "") -> PluginError:
        """Return the error for a method that breaks the contract. Its first line serves if no other place is known."""
        return PluginError(place or self.rules.place_of(method), f"{self._moment()}, {problem}")

    def _numbers(self, method: str, given: Sequence[Any]) -> list[int]:
        try:
            found = given if type(given) is list else [given[seat] for seat in range(len(given))]
            numbers = [*map(int, found)]
            if numbers == found and len(numbers) == self.seats and max(map(abs, numbers)) <= MAX_SCORE:
                return numbers
        except (TypeError, ValueError, LookupError, OverflowError):
            pass
        wanted = f"a whole number for each of the {self.seats} seats, of at most {MAX_SCORE:,} either way"
        raise self.fault(method, f"`{method}` gave {reprlib.repr(given)}. It must give {wanted}.")

    def _moment(self, moment: str = "") -> str:
        moment = moment or (f"after move {self.made:,}" if self.made else "at the start")
        given = "" if self._given is None else f' in which `put_card` gave "{self._given}" of {self._given._table}'
        return f"{moment} of a copy{given}" if self.is_copy else moment

    def _raised(self, error: BaseException, method: str, moment: str = "") -> BaseException:
        if is_ctrl_c(error):
            return error
        fault = fault_of(error, self.rules.origin, f"{self.rules.name}.{method}", self.rules.place_of(method))
        return PluginError(fault.place, f"{self._moment(moment)}, {fault.problem}")
