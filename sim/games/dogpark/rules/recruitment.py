"""Phase 1, Recruitment: sealed Offers, the queues that settle them and their ties, and leftover dogs."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import only, without_lowest
from sim.core.datatypes.events import report, report_end, report_start
from sim.core.datatypes.records import I8, Array, Record
from sim.core.datatypes.streams import below
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.kennel import add_to_kennel
from sim.games.dogpark.model.limits import MAX_FIELD
from sim.games.dogpark.model.moves import MoveKind, add_move_if, add_moves, move_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import (
    NONE,
    Decision,
    State,
    Step,
    Walker,
    ask,
    begin_step,
    forecast_now,
    in_turn,
    next_in_turn,
)
from sim.games.dogpark.model.vocabulary import Effect, HowAcquired, When
from sim.games.dogpark.rules.abilities import trigger_next_player
from sim.games.dogpark.rules.field import refill_field
from sim.games.dogpark.rules.gains import lose_reputation, pay_forecast_for_new_dog


class Queues(Record):
    """The queue behind each dog in the Field."""

    turns: Annotated[Array[I8], MAX_FIELD]
    """The set of Walkers behind each dog, by their places in the turn order."""


@compiled
def roll_die(state: State, tables: PackedTables) -> int:
    """Roll the Auto Walkers' die."""
    return tables.die[below(state.die, tables.die_faces)]


@compiled
def highest_offer(player: Walker, tables: PackedTables) -> int:
    """Return the highest Offer that the player can make."""
    return min(tables.rules.max_offer, player.reputation)


@compiled
def collect_offers(state: State, tables: PackedTables) -> None:
    """Ask the next player for an Offer. After the last, let the Auto Walkers queue, and settle the Offers."""
    while state.turn < state.seats:
        seat = next_in_turn(state)
        if state.walkers[seat].reputation >= tables.rules.min_offer:
            ask(state, Decision.OFFER, seat)
            return
    for seat in range(state.seats, tables.walkers):
        state.walkers[seat].queue = auto_walker_queue(state, tables, seat)
    settle_offers(state, tables)
    for seat in range(tables.walkers):
        state.walkers[seat].offer = 0
    begin_step(state, Step.LEFTOVERS)


@compiled
def list_offers(state: State, tables: PackedTables, moves: Moves) -> None:
    lowest, highest = tables.rules.min_offer, highest_offer(state.walkers[state.actor], tables)
    for slot in range(tables.field_size):
        add_moves(moves, move_of(MoveKind.OFFER, slot, lowest), highest + 1 - lowest)


@compiled
def make_offer(state: State, slot: int, offer: int) -> None:
    player = state.walkers[state.actor]
    player.queue, player.offer = slot, offer


@compiled
def auto_walker_order(state: State, tables: PackedTables, slot: int) -> int:
    """Return how many dogs the Auto Walkers prefer to this one: those of a better award, then those further left."""
    rank = state.award_rank[tables.dogs[state.field[slot]].breed]
    preferred = 0
    for other in range(tables.field_size):
        other_rank = state.award_rank[tables.dogs[state.field[other]].breed]
        preferred += other_rank < rank or (other_rank == rank and other < slot)
    return preferred


@compiled
def auto_walker_queue(state: State, tables: PackedTables, seat: int) -> int:
    """Return the Field slot where an Auto Walker queues. The first wants the best dog, and the second the next best."""
    for slot in range(tables.field_size):
        if auto_walker_order(state, tables, slot) == seat - state.seats:
            return slot
    return NONE


@compiled
def settle_offers(state: State, tables: PackedTables) -> None:
    """Reveal the Offers, and settle the queue behind each dog from left to right."""
    queues = Queues()
    for turn in range(tables.walkers):
        slot = state.walkers[in_turn(state, turn)].queue
        if slot != NONE:
            queues.turns[slot] |= only(turn)
    for slot in range(tables.field_size):
        if queues.turns[slot] != 0:
            settle_queue(state, tables, slot, queues.turns[slot])


@compiled
def settle_queue(state: State, tables: PackedTables, slot: int, turns: int) -> None:
    """Give the dog to the highest Offer. A tied Offer goes to the front of the queue, which stands in turn order."""
    winner, behind = in_turn(state, lowest_bit(turns)), without_lowest(turns)
    while behind != 0:
        seat, behind = in_turn(state, lowest_bit(behind)), without_lowest(behind)
        if seat >= state.seats:
            state.walkers[seat].offer = roll_die(state, tables)
        if state.walkers[seat].offer > state.walkers[winner].offer:
            winner = seat
    report(Event.OFFERS_REVEALED, slot, state.walkers[winner].offer)
    recruit(state, tables, winner, slot, HowAcquired.OFFER, state.walkers[winner].offer)


@compiled
def recruit(state: State, tables: PackedTables, seat: int, slot: int, how: int, price: int) -> None:
    """Move a dog from the Field to a Kennel, for as much of the price as the Walker can pay."""
    report_start(Event.RECRUITED, seat, how)
    walker = state.walkers[seat]
    paid = min(price, walker.reputation)
    lose_reputation(walker, paid)
    add_to_kennel(state, tables, seat, walker.dog_count, state.field[slot], how, paid if seat < state.seats else NONE)
    walker.dog_count += 1
    walker.queue = NONE
    state.field[slot] = NONE
    report_end(Event.RECRUITED)


@compiled
def share_leftovers(state: State, tables: PackedTables) -> None:
    """Hand out the dogs left: to outbid players, then an outbid Auto Walker, then players who could make no Offer."""
    for turn in range(tables.walkers):
        seat = in_turn(state, turn)
        if state.walkers[seat].queue != NONE:
            if seat < state.seats:
                ask(state, Decision.LEFTOVER, seat)
                return
            recruit(state, tables, seat, leftmost_dog(state), HowAcquired.LEFTOVER, 0)
    kennel_size = state.round * tables.rules.auctions + state.auction + 1
    for turn in range(state.seats):
        seat = in_turn(state, turn)
        if state.walkers[seat].dog_count < kennel_size:
            ask(state, Decision.LEFTOVER, seat)
            return
    begin_step(state, Step.RECRUITMENT_GAINS)
    if state.pauses:
        ask(state, Decision.PAUSE, state.first)


@compiled
def leftmost_dog(state: State) -> int:
    slot = 0
    while state.field[slot] == NONE:
        slot += 1
    return slot


@compiled
def list_leftovers(state: State, tables: PackedTables, moves: Moves) -> None:
    for slot in range(tables.field_size):
        add_move_if(moves, move_of(MoveKind.TAKE, slot, 0), state.field[slot] != NONE)


@compiled
def take_leftover(state: State, tables: PackedTables, slot: int) -> None:
    """Give the actor a leftover dog, which is free to a player who could make no Offer."""
    if state.walkers[state.actor].queue != NONE:
        recruit(state, tables, state.actor, slot, HowAcquired.LEFTOVER, tables.rules.leftover_price)
    else:
        recruit(state, tables, state.actor, slot, HowAcquired.FREE, 0)


@compiled
def close_auction(state: State, tables: PackedTables) -> None:
    """Pay each player's Forecast gains for the new dog, and then refill the Field."""
    if forecast_now(state, tables).effect == Effect.ACQUIRED and state.turn < state.seats:
        seat = next_in_turn(state)
        pay_forecast_for_new_dog(state, tables, state.walkers[seat].dog_count - 1)
        return
    refill_field(state, tables)
    begin_step(state, Step.RECRUITMENT_ABILITIES)


@compiled
def trigger_recruits(state: State, tables: PackedTables) -> None:
    """Let the new dogs act. They wait until the Field is full again, so that a Swap has dogs to choose from."""
    if not trigger_next_player(state, When.ACQUIRED):
        state.auction += 1
        begin_step(state, Step.OFFERS if state.auction < tables.rules.auctions else Step.SELECTION_GAINS)
