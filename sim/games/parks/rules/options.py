"""The moves that an action offers."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import without_lowest
from sim.core.datatypes.primitives import lowest_bit
from sim.games.parks.model.means import Means, take_stock
from sim.games.parks.model.moves import Do, offer, offer_each, offer_if
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import State
from sim.games.parks.model.trail_map import sites_to_copy
from sim.games.parks.model.vocabulary import Effect
from sim.games.parks.rules import gear, possible, visits, years


@compiled
def list_options(state: State, tables: PackedTables, moves: Moves) -> None:
    """The action is known to be possible."""
    action, effect, means = state.action, state.action.effect, Means()
    take_stock(state, tables, means)
    if effect == Effect.TRAIL_END or effect == Effect.PARK_OR_GEAR:
        visits.list_visits(state, tables, means, moves)
        if not (state.buys_no_gear and effect == Effect.TRAIL_END):
            gear.list_purchases(state, tables, means, moves)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.CANTEEN_OR_PHOTO:
        if state.canteen_deck.left > 0:
            offer(moves, Do.CANTEEN, 0, 0)
        if possible.can_take_photo(state, tables, means, action):
            offer(moves, Do.PHOTO, 0, 0)
    elif effect == Effect.EXCHANGE:
        list_exchanges(tables, means, action, moves)
    elif effect == Effect.TRADE_OR_RESERVE:
        if possible.can_trade(state, tables, means, action):
            offer(moves, Do.TRADE, 0, 0)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.COPY:
        list_copies(state, tables, means, moves)
    elif effect == Effect.PARK:
        visits.list_visits(state, tables, means, moves)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.PARK_PASS:
        visits.list_visits(state, tables, means, moves)
    elif effect == Effect.RESERVE:
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.CAMP:
        list_campsites(state, tables, means, moves)
    elif effect == Effect.SWAP_CARD:
        gear.list_own_gear(state, tables, moves)
        years.list_own_years(state, tables, Do.GIVE_YEAR, moves)
    elif effect == Effect.GEAR or effect == Effect.NEW_CARD:
        gear.list_free_gear(state, tables, moves)
        if effect == Effect.NEW_CARD and cards_in(state.year_pile) > 0:
            offer(moves, Do.TAKE_YEAR, 0, 0)
    else:
        offer(moves, only_option(effect), 0, 0)
    if action.optional:
        offer(moves, Do.SKIP, 0, 0)


@compiled
def only_option(effect: int) -> int:
    """The move of an action that can only be taken or left."""
    if effect == Effect.PHOTO:
        return Do.PHOTO
    if effect == Effect.TRADE:
        return Do.TRADE
    if effect == Effect.CAMERA:
        return Do.CAMERA
    if effect == Effect.YEAR:
        return Do.TAKE_YEAR
    return Do.GAIN


@compiled
def list_exchanges(tables: PackedTables, means: Means, action: Action, moves: Moves) -> None:
    to_give = possible.tokens_to_give(tables, means, action)
    while to_give != 0:
        given, to_give = lowest_bit(to_give), without_lowest(to_give)
        offer_each(moves, Do.EXCHANGE, given, possible.tokens_to_take(tables, means, given))


@compiled
def list_copies(state: State, tables: PackedTables, means: Means, moves: Moves) -> None:
    """The payment is part of the move, as it can decide whether the copied action is possible."""
    places = sites_to_copy(state)
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        for wildlife in range(state.action.pay_count + 1):
            if possible.can_copy(state, tables, means, state.action, place, wildlife):
                offer(moves, Do.COPY, place, wildlife)


@compiled
def list_campsites(state: State, tables: PackedTables, means: Means, moves: Moves) -> None:
    for tile in range(tables.tiles_in_play):
        is_open = possible.can_camp_on(state, tables, means, tile)
        offer_if(moves, is_open, Do.CAMP, possible.campsite_on(state, tables, tile), tile)
