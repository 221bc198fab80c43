"""A compiled loop that plays any game and checks it after every move. Compiled code needs its annotations."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated

from sim.core.compiler import compiled, native
from sim.core.contract.engine import OVER, Engine, Moves, Position, Result, copy_position, win_share
from sim.core.datatypes.records import I64, Array, Link, Record
from sim.core.datatypes.streams import Stream, below, start_stream

MOST_MOVES = 20_000


class Pick(IntEnum):
    RANDOM = 0
    FIRST = 1
    LAST = 2


class Memory(Record):
    words: Annotated[Array[I64], 1024]


class Referee(Record):
    engine: Link[Engine]
    check: Callable[[Position, Record], None]
    state: Link[Position]
    sample: Link[Position]
    other_sample: Link[Position]
    sample_memory: Link[Memory]
    other_memory: Link[Memory]
    moves: Moves
    sample_moves: Moves
    result: Result
    stream: Stream


@compiled
def check_resampling(referee: Referee) -> None:
    engine, state, sample, other = referee.engine, referee.state, referee.sample, referee.other_sample
    copy_position(sample, state)
    engine.resample(sample, engine.tables, referee.stream)
    referee.check(sample, engine.tables)
    engine.list_moves(sample, engine.tables, referee.sample_moves)
    assert sample.mover == state.mover, "a resample keeps the mover"
    assert referee.sample_moves.count == referee.moves.count, "a resample keeps the number of legal moves"
    for index in range(referee.moves.count):
        assert referee.sample_moves.items[index] == referee.moves.items[index], "a resample keeps the legal moves"

    # The state and its sample differ only in secrets, so one stream must turn both into the same position.
    twin = Stream()
    twin.counter = referee.stream.counter
    copy_position(other, state)
    engine.resample(other, engine.tables, twin)
    engine.resample(sample, engine.tables, referee.stream)
    for word in range((state.live_bytes + 7) // 8):
        assert referee.sample_memory.words[word] == referee.other_memory.words[word], "a sample depends on a secret"


@compiled
def play_checked(referee: Referee, deal: int, pick: int) -> None:
    engine, state, moves = referee.engine, referee.state, referee.moves
    engine.set_up(state, engine.tables, 1, deal)
    start_stream(referee.stream, 1, deal, 999)
    for _ in range(MOST_MOVES):
        referee.check(state, engine.tables)
        if state.mover == OVER:
            break
        engine.list_moves(state, engine.tables, moves)
        assert moves.count > 0, "a live position has no legal move"
        check_resampling(referee)
        index = below(referee.stream, moves.count)
        index = 0 if pick == Pick.FIRST else moves.count - 1 if pick == Pick.LAST else index
        for other in range(moves.count):
            assert other == index or moves.items[other] != moves.items[index], "a move is listed twice"
        engine.apply(state, engine.tables, moves.items[index])
    assert state.mover == OVER, "the game does not end"

    engine.score(state, engine.tables, referee.result)
    wins = 0.0
    for seat in range(state.seats):
        wins += win_share(referee.result, state.seats, seat)
    assert abs(wins - 1) < 1e-9 or (state.seats == 1 and wins == 0), "win shares do not add up to 1"


def referee_games(plan, games, pick):
    """Raises AssertionError, naming the deal, at the first fault."""
    referee, game = Referee(), plan.game
    referee.engine, referee.check = game.engine(plan.tables), game.check
    referee.state, referee.sample, referee.other_sample = (game.state_type() for _ in range(3))
    referee.sample_memory = Memory.from_buffer(referee.sample)
    referee.other_memory = Memory.from_buffer(referee.other_sample)
    play = native(play_checked)
    for deal in range(games):
        try:
            play(referee, deal, pick)
        except AssertionError as error:
            raise AssertionError(f"deal {deal}: {error}") from None
