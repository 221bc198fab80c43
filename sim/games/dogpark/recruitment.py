"""Phase 1, Recruitment: sealed Offers, queues and leftover dogs."""

from typing import Annotated

from sim.core.bits import only, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.primitives import lowest_bit
from sim.core.records import I8, Array, Record
from sim.core.streams import below
from sim.games.dogpark.abilities import cue_next_player
from sim.games.dogpark.gains import lose_reputation, welcome_dog
from sim.games.dogpark.kennel import house_dog, refill_field
from sim.games.dogpark.limits import MAX_FIELD
from sim.games.dogpark.moves import Do, add_move_if, add_moves, move_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, Ask, State, Step, Walker, ask, begin, forecast_now, in_turn, next_in_turn
from sim.games.dogpark.words import Effect, How, When


class Queues(Record):
    turns: Annotated[Array[I8], MAX_FIELD]
    """The set of Walkers behind each dog, by their places in the turn order."""


@compiled
def roll_die(state: State, parts: Parts) -> int:
    return parts.die[below(state.die, parts.die_faces)]


@compiled
def highest_offer(player: Walker, parts: Parts) -> int:
    return min(parts.rules.max_offer, player.reputation)


@compiled
def collect_offers(state: State, parts: Parts) -> None:
    while state.turn < state.seats:
        seat = next_in_turn(state)
        if state.walkers[seat].reputation >= parts.rules.min_offer:
            ask(state, Ask.OFFER, seat)
            return
    for seat in range(state.seats, parts.walkers):
        state.walkers[seat].queue = auto_walker_queue(state, parts, seat)
    queues = Queues()
    for turn in range(parts.walkers):
        slot = state.walkers[in_turn(state, turn)].queue
        if slot != NONE:
            queues.turns[slot] |= only(turn)
    for slot in range(parts.field_size):
        if queues.turns[slot] != 0:
            settle_queue(state, parts, slot, queues.turns[slot])
    for seat in range(parts.walkers):
        state.walkers[seat].offer = 0
    begin(state, Step.LEFTOVERS)


@compiled
def list_offers(state: State, parts: Parts, moves: Moves) -> None:
    lowest, highest = parts.rules.min_offer, highest_offer(state.walkers[state.actor], parts)
    for slot in range(parts.field_size):
        add_moves(moves, move_of(Do.OFFER, slot, lowest), highest + 1 - lowest)


@compiled
def make_offer(state: State, slot: int, offer: int) -> None:
    player = state.walkers[state.actor]
    player.queue, player.offer = slot, offer


@compiled
def auto_walker_order(state: State, parts: Parts, slot: int) -> int:
    """How many dogs in the Field the Auto Walkers would rather have: those of a better award, then further left."""
    rank = state.award_rank[parts.dogs[state.field[slot]].breed]
    preferred = 0
    for other in range(parts.field_size):
        other_rank = state.award_rank[parts.dogs[state.field[other]].breed]
        preferred += other_rank < rank or (other_rank == rank and other < slot)
    return preferred


@compiled
def auto_walker_queue(state: State, parts: Parts, seat: int) -> int:
    """The first Auto Walker queues for the best dog, the second for the next best."""
    for slot in range(parts.field_size):
        if auto_walker_order(state, parts, slot) == seat - state.seats:
            return slot
    return NONE


@compiled
def settle_queue(state: State, parts: Parts, slot: int, turns: int) -> None:
    """The highest Offer wins. The queue stands in turn order, and a tie goes to its front."""
    winner, behind = in_turn(state, lowest_bit(turns)), without_lowest(turns)
    while behind != 0:
        seat, behind = in_turn(state, lowest_bit(behind)), without_lowest(behind)
        if seat >= state.seats:
            state.walkers[seat].offer = roll_die(state, parts)
        if state.walkers[seat].offer > state.walkers[winner].offer:
            winner = seat
    recruit(state, parts, winner, slot, How.OFFER, state.walkers[winner].offer)


@compiled
def recruit(state: State, parts: Parts, seat: int, slot: int, how: int, price: int) -> None:
    walker = state.walkers[seat]
    paid = min(price, walker.reputation)
    lose_reputation(walker, paid)
    house_dog(state, parts, seat, walker.dog_count, state.field[slot], how, paid if seat < state.seats else NONE)
    walker.dog_count += 1
    walker.queue = NONE
    state.field[slot] = NONE


@compiled
def share_leftovers(state: State, parts: Parts) -> None:
    """First the outbid players, then an outbid Auto Walker, then the players who could make no Offer."""
    for turn in range(parts.walkers):
        seat = in_turn(state, turn)
        if state.walkers[seat].queue != NONE:
            if seat < state.seats:
                ask(state, Ask.LEFTOVER, seat)
                return
            recruit(state, parts, seat, leftmost_dog(state), How.LEFTOVER, 0)
    kennel_size = state.round * parts.rules.auctions + state.auction + 1
    for turn in range(state.seats):
        seat = in_turn(state, turn)
        if state.walkers[seat].dog_count < kennel_size:
            ask(state, Ask.LEFTOVER, seat)
            return
    begin(state, Step.RECRUITMENT_GAINS)
    if state.pauses:
        ask(state, Ask.PAUSE, state.first)


@compiled
def leftmost_dog(state: State) -> int:
    slot = 0
    while state.field[slot] == NONE:
        slot += 1
    return slot


@compiled
def list_leftovers(state: State, parts: Parts, moves: Moves) -> None:
    for slot in range(parts.field_size):
        add_move_if(moves, move_of(Do.TAKE, slot, 0), state.field[slot] != NONE)


@compiled
def take_leftover(state: State, parts: Parts, slot: int) -> None:
    if state.walkers[state.actor].queue != NONE:
        recruit(state, parts, state.actor, slot, How.LEFTOVER, parts.rules.leftover_price)
    else:
        recruit(state, parts, state.actor, slot, How.FREE, 0)


@compiled
def close_auction(state: State, parts: Parts) -> None:
    """Pay each player's Forecast gains for the new dog, and then refill the Field."""
    if forecast_now(state, parts).effect == Effect.ACQUIRED and state.turn < state.seats:
        seat = next_in_turn(state)
        welcome_dog(state, parts, state.walkers[seat].dog_count - 1)
        return
    refill_field(state, parts)
    begin(state, Step.RECRUITMENT_ABILITIES)


@compiled
def welcome_recruits(state: State, parts: Parts) -> None:
    """The new dogs act once the Field is full again, so that a Swap has dogs to choose from."""
    if not cue_next_player(state, When.ACQUIRED):
        state.auction += 1
        begin(state, Step.OFFERS if state.auction < parts.rules.auctions else Step.SELECTION_GAINS)
