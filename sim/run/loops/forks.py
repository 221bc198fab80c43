"""The compiled loop that values cards. It plays a game to a fork point, and then each arm from a copy."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_SEATS, OVER, Engine, Moves, Position, Result, win_share
from sim.core.contract.forks import NOT_A_FORK, OUT_OF_REACH, PLAY_ON, ForkRules
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import SEAT_PURPOSES, Stream, below, start_stream
from strategies.contract import Strategy

GAME_CAPACITY = 256
ARM_CAPACITY = 256
"""The most games, and the most arms of each, that one call of `fork_games` can play."""
MAX_MEASURES = 3
UNCHANGED = -3
"""An arm with this in place of a card plays on from the fork point unchanged."""
FORK_PURPOSE = SEAT_PURPOSES - 1

Streams = Annotated[Array[Stream], MAX_SEATS]


class Fork(Record):
    """The seat and the round at which a game was forked."""

    seat: I8
    round: I8


class ArmResult(Record):
    """One arm's result in one game, for the forked seat."""

    win: Real
    score: I32
    rivals: I32
    """The sum of the other seats' scores."""
    measures: Annotated[Array[I16], MAX_MEASURES]
    cards: Annotated[Array[I16], 2]
    """The card that the arm puts in and, for a pair, the second."""
    wanted: Flag
    """Whether the arm is to be played. The caller sets this and the cards before play."""
    played: Flag


class ForkContext(Record):
    """All that one thread needs to fork games."""

    engine: Link[Engine]
    rules: Link[ForkRules]
    strategy: Link[Strategy]
    holder: Link[Strategy]
    """The holder takes over the forked seat from the fork on. `strategy` makes all the other decisions."""
    is_stateful: Flag
    """Whether the strategy remembers its game. If so, each arm plays the game again from its start."""
    seed: I64
    kind: I8
    first_round: I8
    rounds: I8
    forks_per_round: I8
    arm_count: I16
    is_paired: Flag
    """Whether each arm puts in two cards."""
    second_waits: Flag
    measure_count: I8
    measures: Annotated[Array[I8], MAX_MEASURES]
    game: I32
    """The game in play, counted from the first of the call. An error message names it."""
    games_played: I64
    """The progress bar reads this from another thread."""

    source: Link[Position]
    source_streams: Streams
    position: Link[Position]
    streams: Streams
    moves: Moves
    result: Result
    forks: Annotated[Array[Fork], GAME_CAPACITY]
    outcomes: Annotated[Array[ArmResult], GAME_CAPACITY * ARM_CAPACITY]
    """The results are in order of game, with `arm_count` for each."""


@compiled
def fork_games(context: ForkContext, first: int, count: int) -> None:
    """Fork `count` games from deal `first` on, and play the wanted arms of each."""
    for game in range(count):
        context.game = game
        if play_to_fork(context, first + game, context.forks[game]):
            for arm in range(context.arm_count):
                outcome = context.outcomes[game * context.arm_count + arm]
                if outcome.wanted and not context.engine.signal.stop:
                    if context.is_stateful:
                        play_to_fork(context, first + game, context.forks[game])
                    play_arm(context, context.forks[game].seat, outcome)
        if context.engine.signal.stop:
            return
        context.games_played += 1


@compiled
def play_to_fork(context: ForkContext, deal: int, fork: Fork) -> bool:
    """Play a deal to its fork point, and return False if the game never reaches it.

    The seat, the round and which of the seat's fork points in that round are drawn before any move is made. So every
    fork point is as likely as any other to be taken, and the choice does not depend on what follows it.
    """
    engine, source, draws = context.engine, context.source, Stream()
    engine.set_up(source, engine.tables, context.seed, deal)
    source.keeps_history, source.pauses = False, True
    for seat in range(source.seats):
        start_stream(context.source_streams[seat], context.seed, deal, SEAT_PURPOSES + seat)
    start_stream(draws, context.seed, deal, FORK_PURPOSE)
    fork.seat, fork.round = below(draws, source.seats), context.first_round + below(draws, context.rounds)
    to_pass = below(draws, context.forks_per_round)
    while source.mover != OVER and source.checkpoints <= max(0, fork.round - 1):
        if context.rules.fork_round(source, engine.tables, context.kind, fork.seat) == fork.round:
            if to_pass == 0:
                return True
            to_pass -= 1
        make_move(context, context.strategy, source, context.source_streams)
    return False


@compiled
def make_move(context: ForkContext, strategy: Strategy, position: Position, streams: Streams) -> None:
    engine, moves = context.engine, context.moves
    engine.list_moves(position, engine.tables, moves)
    move = moves.items[0]
    if moves.count > 1:
        move = strategy.choose(strategy.memory, engine, position, moves, streams[position.mover])
    engine.apply(position, engine.tables, move)


@compiled
def make_forked_move(context: ForkContext, seat: int) -> None:
    position = context.position
    make_move(context, context.holder if position.mover == seat else context.strategy, position, context.streams)


@compiled
def insert_pair(context: ForkContext, seat: int, outcome: ArmResult) -> int:
    """Put in both cards of a pair. Return PLAY_ON, or OUT_OF_REACH if the game ends before the second's moment."""
    tables, position = context.engine.tables, context.position
    context.rules.insert_paired(position, tables, context.kind, seat, outcome.cards[0], 0)
    is_waiting = context.second_waits
    position.pauses = is_waiting
    while is_waiting:
        make_forked_move(context, seat)
        if position.mover == OVER:
            return OUT_OF_REACH
        is_waiting = context.rules.fork_round(position, tables, context.kind, seat) == NOT_A_FORK
    position.pauses = False
    return context.rules.insert_paired(position, tables, context.kind, seat, outcome.cards[1], 1)


@compiled
def play_arm(context: ForkContext, seat: int, outcome: ArmResult) -> None:
    """Put the cards in and play to the end. Every arm starts with the same decks and the same random streams."""
    engine, position, result, card = context.engine, context.position, context.result, outcome.cards[0]
    engine.copy(position, context.source)
    context.streams = context.source_streams
    move = PLAY_ON
    if context.is_paired:
        move = insert_pair(context, seat, outcome)
    elif card != UNCHANGED:
        move = context.rules.insert_card(position, engine.tables, context.kind, seat, card)
    if move == OUT_OF_REACH:
        return
    if move != PLAY_ON:
        engine.apply(position, engine.tables, move)
    while position.mover != OVER:
        make_forked_move(context, seat)

    engine.score(position, engine.tables, result)
    outcome.played, outcome.win = True, win_share(result, position.seats, seat)
    outcome.score, outcome.rivals = result.score[seat], -result.score[seat]
    for other in range(position.seats):
        outcome.rivals += result.score[other]
    for index in range(context.measure_count):
        outcome.measures[index] = context.rules.measure(position, engine.tables, seat, card, context.measures[index])
