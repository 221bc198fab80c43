"""The compiled play loop, the same for every game and strategy."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_SEATS, Engine, Moves, Position, Result, find_choice, rank_of, win_share
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, start_stream
from strategies.contract import Strategy

GAME_CAPACITY = 4096
MOVE_ROOM = 1 << 18
MOST_DECISIONS = MOVE_ROOM // 2
"""In one game whose moves are logged."""
CHOICE_ROOM = 1 << 21
MOST_CHOICES = CHOICE_ROOM // 2
"""In any one game."""
FIRST_CHOICE, END_OF_GAME = ord("0"), ord("\n")
"""A choice is logged as a character: this first one, plus the number of legal moves with a lower code."""


class SeatRow(Record):
    win: Real
    score: I32
    rank: I8
    entry: I8
    """The place in the line-up of the strategy that sat here."""


class MoveRow(Record):
    detailed: I64
    move: I32
    game: I32
    decision: I32
    seat: I8


class CommonLog(Record):
    """The rows that every game has. `game` counts from the ledger's first."""

    game_count: I32
    move_count: I32
    choice_count: I32
    decisions: Annotated[Array[I32], GAME_CAPACITY]
    seats: Annotated[Array[SeatRow], GAME_CAPACITY * MAX_SEATS]
    moves: Annotated[Array[MoveRow], MOVE_ROOM]
    choices: Annotated[Array[I16], CHOICE_ROOM]
    """A line of UTF-16 text for each game."""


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
    games_played: I64
    """Read by the progress bar, from another thread."""

    streams: Annotated[Array[Stream], MAX_SEATS]
    moves: Moves
    result: Result


@compiled
def play_games(table: PlayContext, first: int, count: int) -> int:
    """Play games from this number on, and say how many: fewer if the logs fill up or play is stopped."""
    engine, common_log = table.engine, table.common_log
    common_log.game_count, common_log.move_count, common_log.choice_count = 0, 0, 0
    has_room = True
    while has_room and common_log.game_count < min(count, GAME_CAPACITY):
        play_game(table, first + common_log.game_count)
        if engine.signal.stop:  # a search may have cut its thinking short, so this game does not count
            break
        has_room = engine.export(table.position, engine.tables, table.log)
        has_room &= common_log.move_count <= MOVE_ROOM - MOST_DECISIONS and common_log.choice_count < MOST_CHOICES
        common_log.game_count += 1
        table.games_played += 1
    return common_log.game_count


@compiled
def entry_in(table: PlayContext, game: int, seat: int) -> int:
    """Each rotation of a deal moves every strategy on by one seat."""
    seats = table.position.seats
    return (seat + seats - game % table.rotations) % seats


@compiled
def play_game(table: PlayContext, game: int) -> None:
    engine, position, moves, common_log = table.engine, table.position, table.moves, table.common_log
    deal = game // table.rotations
    engine.set_up(position, engine.tables, table.seed, deal)
    first_row = common_log.game_count * position.seats
    replay = game % table.rotations if table.varies_play else 0
    for seat in range(position.seats):
        start_stream(table.streams[seat], table.seed, deal, SEAT_PURPOSES + replay * MAX_SEATS + seat)
        common_log.seats[first_row + seat].entry = entry_in(table, game, seat)

    decisions = 0
    while find_choice(engine, position, moves):
        strategy = table.line_up[common_log.seats[first_row + position.mover].entry]
        move = strategy.choose(strategy.memory, engine, position, moves, table.streams[position.mover])
        log_choice(table, decisions, move)
        if table.logs_moves:
            log_move(table, decisions, move)
        engine.apply(position, engine.tables, move)
        decisions += 1

    common_log.decisions[common_log.game_count] = decisions
    common_log.choices[common_log.choice_count + decisions] = END_OF_GAME
    common_log.choice_count += decisions + 1
    engine.score(position, engine.tables, table.result)
    for seat in range(position.seats):
        row = common_log.seats[first_row + seat]
        row.score = table.result.score[seat]
        row.rank = rank_of(table.result, position.seats, seat)
        row.win = win_share(table.result, position.seats, seat)


@compiled
def log_choice(table: PlayContext, decision: int, move: int) -> None:
    """Counting the lower codes makes the log independent of the order in which a game lists its moves."""
    if decision == MOST_CHOICES:
        raise OverflowError("one game has more decisions than the logs can hold")
    lower = 0
    for index in range(table.moves.count):
        lower += table.moves.items[index] < move
    table.common_log.choices[table.common_log.choice_count + decision] = FIRST_CHOICE + lower


@compiled
def log_move(table: PlayContext, decision: int, move: int) -> None:
    if decision == MOST_DECISIONS:
        raise OverflowError("one game has more decisions than the move log can hold")
    common_log = table.common_log
    row = common_log.moves[common_log.move_count]
    row.detailed = table.engine.detail(table.position, table.engine.tables, move)
    row.move, row.game, row.decision, row.seat = move, common_log.game_count, decision, table.position.mover
    common_log.move_count += 1
