"""The compiled loop of a card experiment, the same for every game."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_SEATS, OVER, Engine, Moves, Position, Result, copy_position, win_share
from sim.core.contract.forks import OUT_OF_REACH, PLAY_ON, ForkRules
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, below, start_stream
from strategies.contract import Strategy

GAME_CAPACITY = 256
ARM_CAPACITY = 256
MOST_REMARKS = 3
UNCHANGED = -3
"""In place of a card: an arm that plays on from the fork as it stands."""
FORK_PURPOSE = SEAT_PURPOSES - 1

Streams = Annotated[Array[Stream], MAX_SEATS]


class Fork(Record):
    seat: I8
    round: I8


class Outcome(Record):
    """One arm's result in one game, for the forked seat."""

    win: Real
    score: I32
    rivals: I32
    """The sum of the other seats' scores."""
    remarks: Annotated[Array[I16], MOST_REMARKS]
    wanted: Flag
    """Set before play."""
    played: Flag


class ForkContext(Record):
    """All that one thread needs to fork games."""

    engine: Link[Engine]
    rules: Link[ForkRules]
    strategy: Link[Strategy]
    holder: Link[Strategy]
    """The holder takes over the forked seat, from the fork on. The other plays all the rest."""
    remembers: Flag
    """Whether the strategy keeps notes of its game. Then each arm plays the game again from its start."""
    seed: I64
    kind: I8
    first_round: I8
    rounds: I8
    chances: I8
    arm_count: I16
    arms: Annotated[Array[I16], ARM_CAPACITY]
    """The card that each puts in."""
    remark_count: I8
    remarks: Annotated[Array[I8], MOST_REMARKS]
    games_played: I64
    """Read by the progress bar, from another thread."""

    source: Link[Position]
    source_streams: Streams
    position: Link[Position]
    streams: Streams
    moves: Moves
    result: Result
    forks: Annotated[Array[Fork], GAME_CAPACITY]
    outcomes: Annotated[Array[Outcome], GAME_CAPACITY * ARM_CAPACITY]
    """Game by game, `arm_count` for each."""


@compiled
def fork_games(bench: ForkContext, first: int, count: int) -> None:
    for game in range(count):
        if play_to_fork(bench, first + game, bench.forks[game]):
            for arm in range(bench.arm_count):
                outcome = bench.outcomes[game * bench.arm_count + arm]
                if outcome.wanted and not bench.engine.signal.stop:
                    if bench.remembers:
                        play_to_fork(bench, first + game, bench.forks[game])
                    play_arm(bench, bench.forks[game].seat, bench.arms[arm], outcome)
        if bench.engine.signal.stop:
            return
        bench.games_played += 1


@compiled
def play_to_fork(bench: ForkContext, deal: int, fork: Fork) -> bool:
    """Draw a seat, a round and which of its fork points there, before any move is made. False if that never comes.

    So every fork point is as likely as any other to be taken, and the choice owes nothing to what follows it.
    """
    engine, source, draws = bench.engine, bench.source, Stream()
    engine.set_up(source, engine.tables, bench.seed, deal)
    source.keeps_history, source.pauses = False, True
    for seat in range(source.seats):
        start_stream(bench.source_streams[seat], bench.seed, deal, SEAT_PURPOSES + seat)
    start_stream(draws, bench.seed, deal, FORK_PURPOSE)
    fork.seat, fork.round = below(draws, source.seats), bench.first_round + below(draws, bench.rounds)
    to_pass = below(draws, bench.chances)
    while source.mover != OVER and source.checkpoints <= max(0, fork.round - 1):
        if bench.rules.fork_round(source, engine.tables, bench.kind, fork.seat) == fork.round:
            if to_pass == 0:
                return True
            to_pass -= 1
        make_move(bench, bench.strategy, source, bench.source_streams)
    return False


@compiled
def make_move(bench: ForkContext, strategy: Strategy, position: Position, streams: Streams) -> None:
    engine, moves = bench.engine, bench.moves
    engine.list_moves(position, engine.tables, moves)
    move = moves.items[0]
    if moves.count > 1:
        move = strategy.choose(strategy.memory, engine, position, moves, streams[position.mover])
    engine.apply(position, engine.tables, move)


@compiled
def play_arm(bench: ForkContext, seat: int, card: int, outcome: Outcome) -> None:
    """Every arm starts with the same decks and the same random streams."""
    engine, position, result = bench.engine, bench.position, bench.result
    copy_position(position, bench.source)
    bench.streams = bench.source_streams
    move = PLAY_ON if card == UNCHANGED else bench.rules.insert_card(position, engine.tables, bench.kind, seat, card)
    if move == OUT_OF_REACH:
        return
    if move != PLAY_ON:
        engine.apply(position, engine.tables, move)
    while position.mover != OVER:
        make_move(bench, bench.holder if position.mover == seat else bench.strategy, position, bench.streams)

    engine.score(position, engine.tables, result)
    outcome.played, outcome.win = True, win_share(result, position.seats, seat)
    outcome.score, outcome.rivals = result.score[seat], -result.score[seat]
    for other in range(position.seats):
        outcome.rivals += result.score[other]
    for index in range(bench.remark_count):
        outcome.remarks[index] = bench.rules.measure(position, engine.tables, seat, card, bench.remarks[index])
