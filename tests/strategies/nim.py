"""A toy game for the search: seats take 1 or 2 counters in turn, and whoever takes the last one wins."""

from types import SimpleNamespace

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER, Engine, Moves, Position, Result, StopFlag, add_move, copy_position
from sim.core.datatypes.records import I8, I32, Flag, Record, offset_of
from sim.core.datatypes.streams import Stream
from strategies.heuristic import Ratings


class Nim(Position):
    counters: I32
    last_taker: I8
    has_checkpoints: Flag
    end: I32


@compiled
def list_moves(state: Nim, tables: Record, moves: Moves) -> None:
    moves.count = 0
    for counters in range(1, min(2, state.counters) + 1):
        add_move(moves, counters)


@compiled
def apply(state: Nim, tables: Record, move: int) -> None:
    state.counters -= move
    state.last_taker = state.mover
    state.checkpoints += state.has_checkpoints
    state.mover = (state.mover + 1) % state.seats if state.counters > 0 else OVER


@compiled
def score(state: Nim, tables: Record, result: Result) -> None:
    for seat in range(state.seats):
        result.score[seat] = seat == state.last_taker


@compiled
def resample(state: Nim, tables: Record, stream: Stream) -> None:
    pass


@compiled
def rate_all_alike(state: Nim, tables: Record, lookups: Record, moves: Moves, ratings: Ratings) -> None:
    for index in range(moves.count):
        ratings.of[index] = 0.0


@compiled
def prize_counters_left(state: Nim, tables: Record, lookups: Record, seat: int) -> float:
    """A poor evaluation, so that a test can tell it from playing on."""
    return state.counters if seat == state.last_taker else 0.0


@compiled
def kinds_of(tables: Record, move: int) -> int:
    return move


TUNING = SimpleNamespace(kinds_of=kinds_of, evaluate=prize_counters_left)
HEURISTICS = SimpleNamespace(
    game=SimpleNamespace(state_type=Nim),
    weights=lambda _tables, _file: {},
    lookups=lambda _tables, _weights: Record(),
    rate=rate_all_alike,
    tuning=TUNING,
    tuned=lambda: TUNING,
    unrated="",
    rival_visits=256,
    horizon=lambda _tables: 1,
    prior_rollouts=3,
    rival_noise=0.25,
)


def position(seats, mover, counters, **more):
    return Nim(live_bytes=offset_of(Nim, "end"), seats=seats, mover=mover, counters=counters, **more)


def engine():
    rules = Engine()
    rules.tables, rules.signal = Record(), StopFlag()
    rules.list_moves, rules.apply, rules.score, rules.resample = list_moves, apply, score, resample
    rules.copy = copy_position
    return rules
