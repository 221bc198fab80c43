"""Rates the moves of Recruitment. An Offer is worth the dog less its price if it wins, and a leftover dog if not."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.compiler.vectors import F64_LANES, F64x4, I32x16, equal, gather, maximum, minimum, store, where
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I32, Array, Real, Record
from sim.games.dogpark.model.counts import most_among_rivals, seat_of_rival
from sim.games.dogpark.model.limits import MAX_BREEDS, MAX_FIELD, MAX_OFFER, MAX_WALKERS
from sim.games.dogpark.model.moves import first_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker
from sim.games.dogpark.rules.recruitment import auto_walker_queue, highest_offer
from strategies.dogpark.lookups import UNREACHABLE_RAISE, Lookups
from strategies.dogpark.values.breeds import BreedWorth
from strategies.dogpark.values.dogs import value_own_breeds, worth_of_gaining
from strategies.dogpark.values.outlook import Outlook
from strategies.heuristic import Ratings

MIN_APPEAL = 0.05
MAX_INTEREST = 0.99
"""An estimated interest is at most this, since 1 means that the Walker's queue is known."""
HUGE = 1e9
"""This is more than any dog is worth."""
BySlot = Annotated[Array[Real], MAX_FIELD]


class MostHeld(Record):
    of: Annotated[Array[I32], MAX_BREEDS]


class Auction(Record):
    """The figures for each Field slot, computed four at a time. Slots beyond the last hold copies of the last dog."""

    breeds: BreedWorth
    worth: BySlot
    breed: BySlot
    appeal: BySlot
    """How much any player wants the dog, apart from its breed."""
    award: BySlot
    most_held: BySlot
    """The most dogs of its breed that any Kennel holds."""
    leftover: BySlot
    """The worth of the leftover dog to expect after losing it."""
    claimed: I32
    """The set of dogs that somebody is sure to queue for."""
    interest: Annotated[Array[BySlot], MAX_WALKERS]
    """The chance that each rival queues for each dog."""
    chance: Annotated[Array[BySlot], MAX_OFFER + 1]
    rating: Annotated[Array[BySlot], MAX_OFFER + 1]
    """These two are each Offer's chance of winning, and its rating."""


@compiled
def rate_leftovers(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate taking each leftover dog."""
    breeds = uninitialized(BreedWorth)
    value_own_breeds(state, tables, lookups, outlook, breeds)
    for index in range(moves.count):
        dog = state.field[first_of(moves.items[index])]
        ratings.of[index] = worth_of_recruiting(state, tables, lookups, outlook, breeds, dog)


@compiled
def worth_of_recruiting(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, dog: int
) -> float:
    """Return the worth of a dog in the Field, including that of keeping it from a rival."""
    kept_from_rivals = lookups.weights.keep_from_rivals * breeds.in_awards[tables.dogs[dog].breed]
    return worth_of_gaining(state, tables, lookups, outlook, breeds, dog, 0) + kept_from_rivals


@compiled
def rate_offers(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    auction: Auction,
    moves: Moves,
    ratings: Ratings,
) -> None:
    """Rate each Offer for each dog."""
    value_field_dogs(state, tables, lookups, outlook, auction)
    estimate_interest(state, tables, lookups, auction)
    for first in range(0, tables.field_size, F64_LANES):
        value_offers(state, tables, lookups, auction, first)
    for index in range(moves.count):
        ratings.of[index] = auction.rating[second_of(moves.items[index])][first_of(moves.items[index])]


@compiled
def value_field_dogs(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, auction: Auction) -> None:
    breeds, most = auction.breeds, uninitialized(MostHeld)
    value_own_breeds(state, tables, lookups, outlook, breeds)
    store(
        most.of, maximum(most_among_rivals(state, tables, state.mover), I32x16.load(state.walkers[state.mover].breeds))
    )
    for slot in range((tables.field_size + F64_LANES - 1) // F64_LANES * F64_LANES):
        dog = state.field[min(slot, tables.field_size - 1)]
        worth, breed = worth_of_recruiting(state, tables, lookups, outlook, breeds, dog), tables.dogs[dog].breed
        auction.worth[slot], auction.breed[slot], auction.most_held[slot] = worth, breed, most.of[breed]
        auction.appeal[slot] = MIN_APPEAL + max(
            0.0, 1 + lookups.weights.shared_taste * (worth - breeds.of_gaining[breed])
        )
        auction.award[slot] = tables.award_points[state.award_rank[breed]]


@compiled
def estimate_interest(state: State, tables: PackedTables, lookups: Lookups, auction: Auction) -> None:
    """Estimate the chance that each rival queues for each dog.

    Queues are public and Auto Walkers are predictable. Other rivals favour good awards in breeds that they hold.
    """
    auction.claimed = 0
    for seat in range(tables.walkers):
        rival, interest = state.walkers[seat], auction.interest[seat]
        queue = rival.queue if seat < state.seats else auto_walker_queue(state, tables, seat)
        if queue == NONE and seat != state.mover and seat < state.seats and rival.reputation >= tables.rules.min_offer:
            share_interest(tables, lookups, auction, rival, interest)
        else:
            auction.claimed |= 0 if queue == NONE else only(queue)
            for first in range(0, MAX_FIELD, F64_LANES):
                store(interest, equal(F64x4.count_from(first), queue), first)


@compiled
def share_interest(tables: PackedTables, lookups: Lookups, auction: Auction, rival: Walker, interest: BySlot) -> None:
    weights, in_all = lookups.weights, 0.0
    for first in range(0, tables.field_size, F64_LANES):
        held = gather(rival.breeds, F64x4.load(auction.breed, first))
        lag = maximum(F64x4.load(auction.most_held, first) - held - 1, 0)
        for_award = F64x4.load(auction.award, first) * (1 + weights.rival_loyalty * minimum(held, 1))
        appeal = (weights.rival_taste + for_award / (1 + weights.rival_despair * lag)) * F64x4.load(
            auction.appeal, first
        )
        store(interest, appeal * (1 + weights.rival_focus * appeal), first)
    for slot in range(tables.field_size):
        in_all += interest[slot]
    for first in range(0, tables.field_size, F64_LANES):
        store(interest, minimum(weights.early_offer * F64x4.load(interest, first) / in_all, MAX_INTEREST), first)


@compiled
def value_offers(state: State, tables: PackedTables, lookups: Lookups, auction: Auction, first: int) -> None:
    """Rate every Offer for the four dogs from this slot on."""
    player, weights, rules = state.walkers[state.mover], lookups.weights, tables.rules
    price = weights.reputation + weights.early_reputation * (rules.rounds - 1 - state.round)
    leftover = expected_leftovers(tables, lookups, auction, first)
    store(auction.leftover, leftover, first)
    lost = leftover - price * rules.leftover_price + weights.outbid
    for offer in range(rules.min_offer, highest_offer(player, tables) + 1):
        is_broke = (player.reputation - offer < rules.min_offer) & (state.auction + 1 < rules.auctions)
        won = F64x4.load(auction.worth, first) - price * offer - is_broke * weights.broke
        chance = chance_to_win(state, tables, lookups, auction, first, offer)
        store(auction.chance[offer], chance, first)
        store(auction.rating[offer], lost + chance * (won - lost), first)


@compiled
def expected_leftovers(tables: PackedTables, lookups: Lookups, auction: Auction, first: int) -> F64x4:
    """Return the worth of the leftover dog to expect after losing each of four dogs."""
    best, worst = F64x4.splat(-HUGE), F64x4.splat(HUGE)
    for other in range(tables.field_size):
        is_gone = maximum(equal(F64x4.count_from(first), other), has(auction.claimed, other))
        best = maximum(best, where(is_gone, -HUGE, auction.worth[other]))
        worst = minimum(worst, where(is_gone, HUGE, auction.worth[other]))
    # With no other dog unclaimed, nobody is left to contest this one.
    return where(best >= worst, worst + lookups.weights.leftover_luck * (best - worst), 0.0)


@compiled
def chance_to_win(
    state: State, tables: PackedTables, lookups: Lookups, auction: Auction, first: int, offer: int
) -> F64x4:
    chance = F64x4.splat(1.0)
    for other in range(tables.walkers - 1):
        seat = seat_of_rival(state.mover, other)
        rival = state.walkers[seat]
        if seat >= state.seats:
            beaten = 1 - lookups.die_at_most[offer]
        else:  # a rival who has queued is ahead, and wins a tie
            beaten = chance_of_offer(rival, tables, lookups, offer + (rival.queue == NONE))
        chance *= 1 - F64x4.load(auction.interest[seat], first) * beaten
    return chance


@compiled
def chance_of_offer(rival: Walker, tables: PackedTables, lookups: Lookups, at_least: int) -> float:
    """Return the chance that a rival offers at least this much, which is 0 if it cannot afford to."""
    return lookups.raise_odds[
        at_least - tables.rules.min_offer if at_least <= highest_offer(rival, tables) else UNREACHABLE_RAISE
    ]
