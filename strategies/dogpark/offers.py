"""Recruitment: an Offer is worth the dog less its price if it wins, and a leftover dog if it does not."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.records import I32, Array, Real, Record
from sim.games.dogpark.kennel import most_among_rivals
from sim.games.dogpark.limits import MAX_FIELD, MAX_WALKERS
from sim.games.dogpark.moves import first_of, second_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.recruitment import auto_walker_order, highest_offer
from sim.games.dogpark.state import NONE, State, Walker
from strategies.dogpark.breeds import BreedWorth
from strategies.dogpark.dogs import weigh_own_breeds, worth_of_gaining
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook
from strategies.heuristic import Ratings

LEAST_APPEAL = 0.05
LIKELIEST = 0.99
"""An interest of 1 is kept for a Walker whose queue is known."""
BySlot = Annotated[Array[Real], MAX_FIELD]


class Auction(Record):
    worth: BySlot
    appeal: BySlot
    """To any player, whatever its breed."""
    most_held: Annotated[Array[I32], MAX_FIELD]
    """Of its breed, in any Kennel."""
    fallback: BySlot
    """The leftover to expect after losing this dog."""
    interest: Annotated[Array[BySlot], MAX_WALKERS]
    """The chance that each rival queues for each dog."""


@compiled
def rate_leftovers(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    breeds = BreedWorth()
    weigh_own_breeds(state, parts, mind, outlook, breeds)
    for index in range(moves.count):
        dog = state.field[first_of(moves.items[index])]
        ratings.of[index] = worth_of_recruiting(state, parts, mind, outlook, breeds, dog)


@compiled
def worth_of_recruiting(
    state: State, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth, dog: int
) -> float:
    """Every dog in the Field goes to somebody."""
    kept_from_rivals = mind.weights.keep_from_rivals * breeds.in_awards[parts.dogs[dog].breed]
    return worth_of_gaining(state, parts, mind, outlook, breeds, dog, 0) + kept_from_rivals


@compiled
def rate_offers(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    player, weights = state.walkers[state.mover], mind.weights
    breeds, auction = BreedWorth(), Auction()
    weigh_own_breeds(state, parts, mind, outlook, breeds)
    for slot in range(parts.field_size):
        auction.worth[slot] = worth_of_recruiting(state, parts, mind, outlook, breeds, state.field[slot])
        own_worth = auction.worth[slot] - breeds.of_gaining[parts.dogs[state.field[slot]].breed]
        auction.appeal[slot] = LEAST_APPEAL + max(0.0, 1 + weights.shared_taste * own_worth)
        auction.most_held[slot] = most_among_rivals(state, parts, NONE, parts.dogs[state.field[slot]].breed)
    guess_interest(state, parts, mind, auction)
    guess_leftovers(parts, mind, auction)
    price = weights.reputation + weights.early_reputation * (parts.rules.rounds - 1 - state.round)
    for index in range(moves.count):
        slot, offer = first_of(moves.items[index]), second_of(moves.items[index])
        won = auction.worth[slot] - price * offer
        if player.reputation - offer < parts.rules.min_offer and state.auction + 1 < parts.rules.auctions:
            won -= weights.broke
        lost = auction.fallback[slot] - price * parts.rules.leftover_price + weights.outbid
        ratings.of[index] = lost + chance_to_win(state, parts, mind, auction, slot, offer) * (won - lost)


@compiled
def guess_interest(state: State, parts: Parts, mind: Mind, auction: Auction) -> None:
    """Queues are public and Auto Walkers predictable. The other rivals favour good awards in breeds that they hold."""
    if parts.walkers > state.seats:
        for slot in range(parts.field_size):
            seat = state.seats + auto_walker_order(state, parts, slot)
            if seat < parts.walkers:
                auction.interest[seat][slot] = 1.0
    for seat in range(state.seats):
        rival, interest = state.walkers[seat], auction.interest[seat]
        if rival.queue != NONE:
            interest[rival.queue] = 1.0
        elif seat != state.mover and rival.reputation >= parts.rules.min_offer:
            total = 0.0
            for slot in range(parts.field_size):
                interest[slot] = appeal_to(state, parts, mind, auction, rival, slot)
                total += interest[slot]
            for slot in range(parts.field_size):
                interest[slot] = min(LIKELIEST, mind.weights.early_offer * interest[slot] / total)


@compiled
def appeal_to(state: State, parts: Parts, mind: Mind, auction: Auction, rival: Walker, slot: int) -> float:
    weights, breed = mind.weights, parts.dogs[state.field[slot]].breed
    lag = max(0, auction.most_held[slot] - rival.breeds[breed] - 1)
    for_award = parts.award_points[state.award_rank[breed]] * (1 + weights.rival_loyalty * min(rival.breeds[breed], 1))
    appeal = (weights.rival_taste + for_award / (1 + weights.rival_despair * lag)) * auction.appeal[slot]
    return appeal * (1 + weights.rival_focus * appeal)


@compiled
def guess_leftovers(parts: Parts, mind: Mind, auction: Auction) -> None:
    for slot in range(parts.field_size):
        best, worst = -1e9, 1e9
        for other in range(parts.field_size):
            claimed = False
            for seat in range(parts.walkers):
                claimed |= auction.interest[seat][other] == 1.0
            if other != slot and not claimed:
                best, worst = max(best, auction.worth[other]), min(worst, auction.worth[other])
        # With no other dog unclaimed, nobody is left to contest this one.
        auction.fallback[slot] = worst + mind.weights.leftover_luck * (best - worst) if best >= worst else 0.0


@compiled
def chance_to_win(state: State, parts: Parts, mind: Mind, auction: Auction, slot: int, offer: int) -> float:
    chance = 1.0
    for seat in range(parts.walkers):
        rival = state.walkers[seat]
        if seat >= state.seats:
            beaten = 1 - mind.die_at_most[offer]
        else:  # a rival who has queued is ahead, and wins a tie
            beaten = chance_of_offer(rival, parts, mind, offer if rival.queue != NONE else offer + 1)
        chance *= 1 - auction.interest[seat][slot] * beaten
    return chance


@compiled
def chance_of_offer(rival: Walker, parts: Parts, mind: Mind, at_least: int) -> float:
    return mind.raise_odds[at_least - parts.rules.min_offer] if at_least <= highest_offer(rival, parts) else 0.0
