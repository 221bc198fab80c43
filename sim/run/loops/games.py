"""The compiled loop that plays and logs games. It is the same for every game and strategy."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import I32_LANES, I32x16, to_bits
from sim.core.contract.engine import MAX_SEATS, Engine, Moves, Position, Result, find_choice, rank_of, win_share
from sim.core.datatypes.bits import only
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, start_stream
from strategies.contract import Strategy

GAME_CAPACITY = 8192
"""The most games that one call of a loop can log."""
MOVE_CAPACITY = 1 << 18
MAX_LOGGED_MOVES = MOVE_CAPACITY // 2
"""The most decisions in one game whose moves are logged."""
MAX_DECISIONS = 1 << 20
"""The most decisions in any one game."""
CHOICE_CAPACITY = MAX_DECISIONS + 256 * GAME_CAPACITY
FIRST_CHOICE, END_OF_GAME = ord("0"), ord("\n")
"""A choice is logged as a character: this first one, plus the number of legal moves with a lower code."""


class SeatRow(Record):
    """One seat's result in one game."""

    win: Real
    score: I32
    rank: I8
    entry: I8
    """The place in the line-up of the strategy that sat here."""


class MoveRow(Record):
    """One decision in the move log. `game` counts from the first game of the call."""

    detailed: I64
    move: I32
    game: I32
    decision: I32
    seat: I8


class CommonLog(Record):
    """The log rows that have the same columns in every game. A game's own columns are in its own log."""

    games_played: I64
    """All the games so far, which the progress bar reads. The other counts start again with each call of a loop."""
    game_count: I32
    move_count: I32
    choice_count: I32
    decisions: Annotated[Array[I32], GAME_CAPACITY]
    seats: Annotated[Array[SeatRow], GAME_CAPACITY * MAX_SEATS]
    moves: Annotated[Array[MoveRow], MOVE_CAPACITY]
    choices: Annotated[Array[I16], CHOICE_CAPACITY]
    """Each game's choices are one line of UTF-16 text."""


class PlayContext(Record):
    """All that one thread needs to play games."""

    engine: Link[Engine]
    position: Link[Position]
    log: Link[Record]
    common_log: Link[CommonLog]
    line_up: Annotated[Array[Strategy], MAX_SEATS]
    seed: I64
    rotations: I8
    varies_play: Flag
    """Whether the strategies draw afresh in each game of a deal. The cards stay the same."""
    logs_moves: Flag

    streams: Annotated[Array[Stream], MAX_SEATS]
    moves: Moves
    result: Result


@compiled
def play_games(context: PlayContext, first: int, count: int) -> int:
    """Play games from this number on, and return how many: fewer if the logs fill up or play is stopped."""
    engine, common_log = context.engine, context.common_log
    common_log.game_count, common_log.move_count, common_log.choice_count = 0, 0, 0
    has_room = True
    while has_room and common_log.game_count < min(count, GAME_CAPACITY):
        play_game(context, first + common_log.game_count)
        if engine.signal.stop:  # a search may have cut its thinking short, so this game does not count
            break
        has_room = engine.export(context.position, engine.tables, context.log)
        has_room &= common_log.move_count <= MOVE_CAPACITY - MAX_LOGGED_MOVES
        has_room &= common_log.choice_count < CHOICE_CAPACITY - MAX_DECISIONS
        common_log.game_count += 1
        common_log.games_played += 1
    return common_log.game_count


@compiled
def entry_in(context: PlayContext, game: int, seat: int) -> int:
    """Return which strategy of the line-up has this seat. Each rotation of a deal moves them all on by one seat."""
    seats = context.position.seats
    return (seat + seats - game % context.rotations) % seats


@compiled
def play_game(context: PlayContext, game: int) -> None:
    """Play one game to its end, and add its rows to the common log."""
    engine, position, moves, common_log = context.engine, context.position, context.moves, context.common_log
    deal = game // context.rotations
    engine.set_up(position, engine.tables, context.seed, deal)
    first_row = common_log.game_count * position.seats
    replay = game % context.rotations if context.varies_play else 0
    for seat in range(position.seats):
        start_stream(context.streams[seat], context.seed, deal, SEAT_PURPOSES + replay * MAX_SEATS + seat)
        common_log.seats[first_row + seat].entry = entry_in(context, game, seat)

    decisions = 0
    while find_choice(engine, position, moves):
        strategy = context.line_up[common_log.seats[first_row + position.mover].entry]
        move = strategy.choose(strategy.memory, engine, position, moves, context.streams[position.mover])
        log_choice(context, decisions, move)
        if context.logs_moves:
            log_move(context, decisions, move)
        engine.apply(position, engine.tables, move)
        decisions += 1

    common_log.decisions[common_log.game_count] = decisions
    common_log.choices[common_log.choice_count + decisions] = END_OF_GAME
    common_log.choice_count += decisions + 1
    engine.score(position, engine.tables, context.result)
    for seat in range(position.seats):
        row = common_log.seats[first_row + seat]
        row.score = context.result.score[seat]
        row.rank = rank_of(context.result, position.seats, seat)
        row.win = win_share(context.result, position.seats, seat)


@compiled
def log_choice(context: PlayContext, decision: int, move: int) -> None:
    """Log the move as the number of lower legal codes, which does not depend on the order of the move list."""
    if decision == MAX_DECISIONS:
        raise OverflowError("one game has more decisions than the logs can hold")
    lower, moves = 0, context.moves
    for first in range(0, moves.count, I32_LANES):  # one step is nearly always enough, so the loop is predictable
        is_lower = to_bits(I32x16.load(moves.items, first) < move)
        lower += count_bits(is_lower & (only(min(moves.count - first, I32_LANES)) - 1))
    context.common_log.choices[context.common_log.choice_count + decision] = FIRST_CHOICE + lower


@compiled
def log_move(context: PlayContext, decision: int, move: int) -> None:
    if decision == MAX_LOGGED_MOVES:
        raise OverflowError("one game has more decisions than the move log can hold")
    common_log = context.common_log
    row = common_log.moves[common_log.move_count]
    row.detailed = context.engine.detail(context.position, context.engine.tables, move)
    row.move, row.game, row.decision, row.seat = move, common_log.game_count, decision, context.position.mover
    common_log.move_count += 1
