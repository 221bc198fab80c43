"""Setup: the deals, and the choice of Objectives."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.deck import Deck, draw, gather, shuffle, take_out
from sim.core.datatypes.events import report_end, report_start
from sim.core.datatypes.streams import start_stream
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.limits import MAX_FIELD, MAX_SCOUT_CARDS
from sim.games.dogpark.model.moves import MoveKind, move_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, NO_FORECAST, PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, Step, ask, begin_step, clear_state, in_turn, is_solo
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, RESOURCE_KINDS, StreamPurpose
from sim.games.dogpark.rules.field import refill_field


@compiled
def lay_table(state: State, tables: PackedTables, seed: int, deal: int) -> None:
    """Shuffle, deal and hand out everything that a game starts with."""
    report_start(Event.SETUP)
    clear_state(state, tables)
    seat_walkers(state, tables)

    deck = Deck()
    start_stream(deck.stream, seed, deal, StreamPurpose.FORECASTS)
    deal_forecasts(state, tables, deck)
    shuffle(deck, tables.breed_count, seed, deal, StreamPurpose.AWARDS)
    for rank in range(tables.breed_count):
        state.award_rank[draw(deck)] = rank
    start_stream(deck.stream, seed, deal, StreamPurpose.LOCATION_CARDS)
    deal_location_cards(state, tables, deck, 0)
    if is_solo(state):
        state.solo_objective = deal % tables.solo_count
    else:
        start_stream(deck.stream, seed, deal, StreamPurpose.OBJECTIVES)
        deal_objectives(state, tables, deck, NONE)

    start_stream(state.die, seed, deal, StreamPurpose.DIE)
    shuffle(state.deck, tables.dog_count, seed, deal, StreamPurpose.DOGS)
    for slot in range(MAX_FIELD):
        state.field[slot] = NONE
    for card in range(MAX_SCOUT_CARDS):
        state.scouted[card] = NONE
    refill_field(state, tables)
    begin_step(state, Step.OBJECTIVES)
    report_end(Event.SETUP)


@compiled
def seat_walkers(state: State, tables: PackedTables) -> None:
    for seat in range(tables.walkers):
        walker = state.walkers[seat]
        walker.kept, walker.queue, walker.place = NONE, NONE, ENTRANCE
        if seat < tables.players:
            walker.reputation = tables.rules.start_reputation
            walker.resources = tables.start_resources


@compiled
def deal_forecasts(state: State, tables: PackedTables, deck: Deck) -> None:
    """Deal the Forecasts. One that may not open the game trades places with the first that may, or is replaced."""
    gather(deck, tables.forecast_count)
    for round_ in range(tables.rules.rounds):
        state.forecasts[round_] = draw(deck) if deck.left > 0 else NO_FORECAST
    for round_ in range(tables.rules.rounds):
        if tables.forecasts[state.forecasts[round_]].opens:
            state.forecasts[0], state.forecasts[round_] = state.forecasts[round_], state.forecasts[0]
            return
    while not tables.forecasts[state.forecasts[0]].opens:
        state.forecasts[0] = draw(deck)


@compiled
def deal_location_cards(state: State, tables: PackedTables, deck: Deck, revealed: int) -> None:
    """Deal the cards of every round beyond those already revealed."""
    gather(deck, tables.park_count)
    for round_ in range(revealed):
        take_out(deck, state.location_cards[round_])
    for round_ in range(revealed, tables.rules.rounds):
        state.location_cards[round_] = draw(deck)


@compiled
def deal_objectives(state: State, tables: PackedTables, deck: Deck, holder: int) -> None:
    """Deal one card of each deck to every player but the holder, if any, who keeps the cards in hand."""
    for which in range(OBJECTIVES_DEALT):
        objectives = tables.objective_decks[which]
        gather(deck, objectives.count)
        for card in range(objectives.count):
            if holder != NONE and objectives.cards[card] == state.walkers[holder].objectives[which]:
                take_out(deck, card)
        for seat in range(tables.players):
            if seat != holder:
                state.walkers[seat].objectives[which] = objectives.cards[draw(deck)]


@compiled
def choose_objectives(state: State, tables: PackedTables) -> None:
    """Ask the next player to keep an Objective. After the last, start the first auction."""
    if not is_solo(state):
        for seat in range(state.seats):
            if state.walkers[seat].kept == NONE:
                ask(state, Decision.OBJECTIVE, seat)
                return
    hand_out_extras(state, tables)
    begin_step(state, Step.OFFERS)


@compiled
def hand_out_extras(state: State, tables: PackedTables) -> None:
    """Give each player the extras for their place in the starting order, now that it is known."""
    report_start(Event.SEAT_EXTRAS)
    for turn in range(state.seats):
        player, extras = state.walkers[in_turn(state, turn)], tables.seat_extras[turn]
        for kind in range(RESOURCE_KINDS):
            player.resources[kind] += extras.resources[kind]
        player.reputation += extras.reputation
        player.seat_points = extras.points
    report_end(Event.SEAT_EXTRAS)


@compiled
def list_objectives(moves: Moves) -> None:
    for which in range(OBJECTIVES_DEALT):
        add_move(moves, move_of(MoveKind.KEEP, which, 0))
