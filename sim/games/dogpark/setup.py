"""Setup: the deals, and the choice of Objectives."""

from enum import IntEnum

from sim.core.compiler import compiled
from sim.core.deck import Deck, draw, gather, shuffle, take_out
from sim.core.engine import Moves, add_move
from sim.core.primitives import clear_bytes
from sim.core.streams import start_stream
from sim.games.dogpark.kennel import refill_field
from sim.games.dogpark.limits import MAX_FIELD, MAX_SCOUT_CARDS
from sim.games.dogpark.moves import Do, move_of
from sim.games.dogpark.parts import ENTRANCE, NO_FORECAST, Parts
from sim.games.dogpark.state import LIVE_BYTES, NONE, Ask, State, Step, ask, begin, is_solo
from sim.games.dogpark.words import OBJECTIVES_DEALT


class Purpose(IntEnum):
    """Each has its own random stream."""

    DOGS = 0
    DIE = 1
    FORECASTS = 2
    AWARDS = 3
    LOCATION_CARDS = 4
    OBJECTIVES = 5


@compiled
def lay_table(state: State, parts: Parts, seed: int, deal: int) -> None:
    clear_bytes(state, LIVE_BYTES)
    state.live_bytes = LIVE_BYTES
    state.seats = parts.players
    state.keeps_history = True
    state.history.count = 0
    seat_walkers(state, parts)

    deck = Deck()
    start_stream(deck.stream, seed, deal, Purpose.FORECASTS)
    deal_forecasts(state, parts, deck)
    shuffle(deck, parts.breed_count, seed, deal, Purpose.AWARDS)
    for rank in range(parts.breed_count):
        state.award_rank[draw(deck)] = rank
    start_stream(deck.stream, seed, deal, Purpose.LOCATION_CARDS)
    deal_location_cards(state, parts, deck, 0)
    if is_solo(state):
        state.solo_objective = deal % parts.solo_count
    else:
        start_stream(deck.stream, seed, deal, Purpose.OBJECTIVES)
        deal_objectives(state, parts, deck, NONE)

    start_stream(state.die, seed, deal, Purpose.DIE)
    shuffle(state.deck, parts.dog_count, seed, deal, Purpose.DOGS)
    for slot in range(MAX_FIELD):
        state.field[slot] = NONE
    for card in range(MAX_SCOUT_CARDS):
        state.scouted[card] = NONE
    refill_field(state, parts)
    begin(state, Step.OBJECTIVES)


@compiled
def seat_walkers(state: State, parts: Parts) -> None:
    for seat in range(parts.walkers):
        walker = state.walkers[seat]
        walker.kept, walker.queue, walker.place = NONE, NONE, ENTRANCE
        if seat < parts.players:
            walker.reputation = parts.rules.start_reputation
            walker.resources = parts.start_resources


@compiled
def deal_forecasts(state: State, parts: Parts, deck: Deck) -> None:
    """A Forecast that may not open the game trades places with the first that may, or else gives way to it."""
    gather(deck, parts.forecast_count)
    for round_ in range(parts.rules.rounds):
        state.forecasts[round_] = draw(deck) if deck.left > 0 else NO_FORECAST
    for round_ in range(parts.rules.rounds):
        if parts.forecasts[state.forecasts[round_]].opens:
            state.forecasts[0], state.forecasts[round_] = state.forecasts[round_], state.forecasts[0]
            return
    while not parts.forecasts[state.forecasts[0]].opens:
        state.forecasts[0] = draw(deck)


@compiled
def deal_location_cards(state: State, parts: Parts, deck: Deck, revealed: int) -> None:
    """Deal the cards of every round beyond those already revealed."""
    gather(deck, parts.park_count)
    for round_ in range(revealed):
        take_out(deck, state.location_cards[round_])
    for round_ in range(revealed, parts.rules.rounds):
        state.location_cards[round_] = draw(deck)


@compiled
def deal_objectives(state: State, parts: Parts, deck: Deck, holder: int) -> None:
    """Deal one card of each deck to every player but the holder, if any, who keeps the cards in hand."""
    for which in range(OBJECTIVES_DEALT):
        objectives = parts.objective_decks[which]
        gather(deck, objectives.count)
        for card in range(objectives.count):
            if holder != NONE and objectives.cards[card] == state.walkers[holder].objectives[which]:
                take_out(deck, card)
        for seat in range(parts.players):
            if seat != holder:
                state.walkers[seat].objectives[which] = objectives.cards[draw(deck)]


@compiled
def choose_objectives(state: State) -> None:
    if not is_solo(state):
        for seat in range(state.seats):
            if state.walkers[seat].kept == NONE:
                ask(state, Ask.OBJECTIVE, seat)
                return
    begin(state, Step.OFFERS)


@compiled
def list_objectives(moves: Moves) -> None:
    for which in range(OBJECTIVES_DEALT):
        add_move(moves, move_of(Do.KEEP, which, 0))
