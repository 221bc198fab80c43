"""A seat in the compiled loop that asks Python for its moves."""

import random
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from sim.core.compiler import compiled
from sim.core.compiler.callbacks import Callback
from sim.core.contract.engine import MAX_SEATS, Engine, Moves, Position
from sim.core.contract.game import Game
from sim.core.datatypes.records import I64, Array, Flag, Link, Record
from sim.core.datatypes.streams import Stream, next_bits
from strategies.contract import Strategy, strategy_of
from strategies.plugins.faults import PluginError
from strategies.plugins.plugin import Plugin


class Question(Record):
    """What compiled code hands to Python for one decision."""

    position: Link[Position]
    """A copy of the true position."""
    key: I64
    """The key from which the view guesses at the secrets."""
    new_game: Flag
    seed: I64
    """The seed of the player's own random numbers, in a new game."""


class PythonSeat(Record):
    """The memory of a strategy that is written in Python."""

    answer: Callable[[], int]
    question: Link[Question]
    streams: Annotated[Array[Stream], MAX_SEATS]
    """Each seat's stream as its last decision left it. One that has not gone on from there belongs to another game."""


@compiled
def choose_in_python(seat: PythonSeat, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """Choose a move by calling back into Python."""
    if engine.signal.stop:
        return moves.items[0]
    question = seat.question
    engine.copy(question.position, position)
    question.new_game = stream.counter != seat.streams[position.mover].counter
    question.key = next_bits(stream) >> 1
    question.seed = next_bits(stream) >> 1
    seat.streams[position.mover] = stream
    return seat.answer()


def make_python_seat(load: Callable[[], Plugin], game: Game, tables: Record) -> Strategy:
    """Return a strategy that asks a plug-in. Unlike a compiled one, it may remember its seat's earlier decisions."""
    lookahead, question, loaded = game.view_type._lookahead_type(game, tables), Question(), cache(load)
    question.position = position = game.state_type()
    players: dict[int, tuple[Any, random.Random]] = {}

    def answer() -> int:
        mover = position.mover
        try:
            return ask(loaded())
        except PluginError as error:
            error.seat = mover
            raise

    def ask(plugin: Plugin) -> int:
        if question.new_game:
            random.seed(question.key)  # so that games repeat even for a plug-in that draws from the shared generator
            players[position.mover] = plugin.create(), random.Random(question.seed)
        player, rng = players[position.mover]
        return plugin.choose(player, game.view_type._of_mover(lookahead, position, question.key, rng))

    seat = PythonSeat()
    seat.answer, seat.question = Callback(answer), question
    return strategy_of(choose_in_python, seat)
