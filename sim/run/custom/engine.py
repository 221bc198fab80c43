"""Fills the engine's functions with calls back into Python, so the compiled loops and searches play a custom game.

The callbacks are given the addresses of records. A state's record holds only the mover and the codes of the legal
moves, and the position itself is looked up by that address.

In a real game a move's code is its place in the list. A search must know a move again in another sampled world, where
the list differs. So from its first move on, a copy gives each distinct move a number that lasts for the whole game.
"""

import ctypes
import json
from dataclasses import dataclass
from typing import Annotated, Any
from weakref import WeakValueDictionary

from sim.core.contract.custom_state import CustomState
from sim.core.contract.engine import Result
from sim.core.contract.forks import PLAY_ON
from sim.core.datatypes.records import I8, I32, Array, Record
from sim.core.datatypes.streams import Stream, next_bits
from sim.run.custom.code import GameClass
from sim.run.custom.position import UNHASHABLE, CustomPosition, deal_key, text_of
from sim.run.custom.tables import GameRow
from strategies.heuristic import Ratings

LOG_BYTES = 1 << 24


class CustomLog(Record):
    """The finished games' own log rows, as JSON: a list and a comma for each game that has any."""

    games: I32
    size: I32
    text: Annotated[Array[I8], LOG_BYTES]


@dataclass
class Setup:
    """All that a game starts from."""

    rules: GameClass
    players: int
    tables: dict[str, list[GameRow]]
    cards: list[list[GameRow]]
    """For each kind of card, the copies in play and then the extra cards of an experiment."""

    def start(self, seed: int, deal: int) -> CustomPosition:
        """Return the first position of a deal."""
        return CustomPosition(self.rules, self.players, self.tables, deal_key(seed, deal))


@dataclass(slots=True)
class _Held:
    state: Any
    position: CustomPosition
    numbers: dict[object, int]
    """The numbers that the copies of one game have given to moves."""
    logged_moves: list[str]
    result: Any = None


SETUPS = WeakValueDictionary[int, Setup]()
"""Each setup, by the address of the packed tables that hold it."""
_held: dict[int, _Held] = {}


def record_at(kind: Any, address: int) -> Any:
    """Return the record of this type that lies at an address."""
    return kind.from_address(address)


def position_of(state: Any) -> CustomPosition:
    """Return the position that a state's record stands for."""
    return _held[ctypes.addressof(state)].position


def set_up(state: int, tables: int, seed: int, deal: int) -> None:
    position, record = SETUPS[tables].start(seed, deal), record_at(CustomState, state)
    _held[state] = _Held(record, position, {}, [])
    record.seats, record.mover, record.count, record.has_codes = position.seats, position.mover, len(position.moves), 0


def apply(state: int, _tables: int, move: int) -> None:
    held = _held[state]
    position, record = held.position, held.state
    position.apply(position.moves[move if position.codes is None else position.codes.index(move)])
    record.mover = position.mover
    record.count = len(position.moves)
    if position.is_copy:
        _number_moves(held)


def _number_moves(held: _Held) -> None:
    numbers = held.numbers
    try:
        held.position.codes = codes = [numbers.setdefault(move, len(numbers)) for move in held.position.moves]
    except TypeError:
        raise held.position.fault("moves", UNHASHABLE) from None
    held.state.codes[: len(codes)], held.state.has_codes = codes, True


def copy(target: int, source: int) -> None:
    held = _held[source]
    ctypes.memmove(target, source, ctypes.sizeof(held.state))
    _held[target] = _Held(record_at(CustomState, target), held.position.copy(), held.numbers, [])


def resample(state: int, _tables: int, stream: int) -> None:
    _held[state].position.resample(next_bits(record_at(Stream, stream)))


def score(state: int, _tables: int, result: int) -> None:
    held = _held[state]
    held.result = held.position.score(record_at(Result, result))


def rate(state: int, _tables: int, _lookups: int, _moves: int, ratings: int) -> None:
    """Without a rating of the game's own, every move keeps its rating of 0."""
    position = _held[state].position
    if "rate" in position.rules.methods:
        record_at(Ratings, ratings).of[: len(position.moves)] = position.ratings()


def detail(state: int, _tables: int, move: int) -> int:
    """The play loop asks this of each move that it logs, so the move's text is kept for `export`."""
    held = _held[state]
    held.logged_moves.append(text_of(held.position.moves[move]))
    return move


def export(state: int, _tables: int, log: int) -> bool:
    held, record = _held[state], record_at(CustomLog, log)
    if held.logged_moves or not held.position.rules.methods.isdisjoint(("score_parts", "cards_taken")):
        parts = held.position.score_parts(held.result.score[: held.position.seats])
        rows = [record.games, parts, held.position.cards_taken(), held.logged_moves]
        line = f"{json.dumps(rows)},".encode()
        if record.size + len(line) > LOG_BYTES:
            raise OverflowError("one game has more moves and cards than the logs can hold")
        ctypes.memmove(ctypes.addressof(record.text) + record.size, line, len(line))
        record.size += len(line)
    record.games += 1
    return bool(record.size < LOG_BYTES // 8)


def fork_round(_state: int, _tables: int, _kind: int, _seat: int) -> int:
    """A game is forked as soon as it is set up."""
    return 0


def insert_card(state: int, tables: int, kind: int, seat: int, card: int) -> int:
    held = _held[state]
    held.position.put_card(seat, SETUPS[tables].cards[kind][card])
    held.state.mover, held.state.count = held.position.mover, len(held.position.moves)
    _number_moves(held)
    return PLAY_ON
