"""The moves that an action offers."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import without_lowest
from sim.games.parks.model.holdings import Holdings, read_holdings
from sim.games.parks.model.moves import MoveKind, list_move, list_move_for_each, list_move_if
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import State
from sim.games.parks.model.trail_map import sites_to_copy
from sim.games.parks.model.vocabulary import Effect
from sim.games.parks.rules import gear, possible, visits, years


@compiled
def list_options(state: State, tables: PackedTables, moves: Moves) -> None:
    """List the moves of the current action, which is known to be possible."""
    action, effect, holdings = state.action, state.action.effect, Holdings()
    read_holdings(state, tables, holdings)
    if effect == Effect.TRAIL_END or effect == Effect.PARK_OR_GEAR:
        visits.list_visits(state, tables, holdings, moves)
        if not (state.buys_no_gear and effect == Effect.TRAIL_END):
            gear.list_purchases(state, tables, holdings, moves)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.CANTEEN_OR_PHOTO:
        if state.canteen_deck.left > 0:
            list_move(moves, MoveKind.CANTEEN, 0, 0)
        if possible.can_take_photo(state, tables, holdings, action):
            list_move(moves, MoveKind.PHOTO, 0, 0)
    elif effect == Effect.EXCHANGE:
        list_exchanges(tables, holdings, action, moves)
    elif effect == Effect.TRADE_OR_RESERVE:
        if possible.can_trade(state, tables, holdings, action):
            list_move(moves, MoveKind.TRADE, 0, 0)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.COPY:
        list_copies(state, tables, holdings, moves)
    elif effect == Effect.PARK:
        visits.list_visits(state, tables, holdings, moves)
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.PARK_PASS:
        visits.list_visits(state, tables, holdings, moves)
    elif effect == Effect.RESERVE:
        visits.list_reservations(state, tables, moves)
    elif effect == Effect.CAMP:
        list_campsites(state, tables, holdings, moves)
    elif effect == Effect.SWAP_CARD:
        gear.list_own_gear(state, tables, moves)
        years.list_own_years(state, tables, MoveKind.GIVE_YEAR, moves)
    elif effect == Effect.GEAR or effect == Effect.NEW_CARD:
        gear.list_free_gear(state, tables, moves)
        if effect == Effect.NEW_CARD and cards_in(state.year_pile) > 0:
            list_move(moves, MoveKind.TAKE_YEAR, 0, 0)
    else:
        list_move(moves, only_option(effect), 0, 0)
    if action.optional:
        list_move(moves, MoveKind.SKIP, 0, 0)


@compiled
def only_option(effect: int) -> int:
    """Return the kind of move for an action that can only be taken or left."""
    if effect == Effect.PHOTO:
        return MoveKind.PHOTO
    if effect == Effect.TRADE:
        return MoveKind.TRADE
    if effect == Effect.CAMERA:
        return MoveKind.CAMERA
    if effect == Effect.YEAR:
        return MoveKind.TAKE_YEAR
    if effect == Effect.CANTEEN:
        return MoveKind.CANTEEN
    return MoveKind.GAIN


@compiled
def list_exchanges(tables: PackedTables, holdings: Holdings, action: Action, moves: Moves) -> None:
    to_give = possible.tokens_to_give(tables, holdings, action)
    while to_give != 0:
        given, to_give = lowest_bit(to_give), without_lowest(to_give)
        list_move_for_each(moves, MoveKind.EXCHANGE, given, possible.tokens_to_take(tables, holdings, given))


@compiled
def list_copies(state: State, tables: PackedTables, holdings: Holdings, moves: Moves) -> None:
    """List the sites to copy. The payment is part of the move, as it can decide whether the action is possible."""
    places = sites_to_copy(state)
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        for wildlife in range(state.action.pay_count + 1):
            if possible.can_copy(state, tables, holdings, state.action, place, wildlife):
                list_move(moves, MoveKind.COPY, place, wildlife)


@compiled
def list_campsites(state: State, tables: PackedTables, holdings: Holdings, moves: Moves) -> None:
    for tile in range(tables.tiles_in_play):
        is_open = possible.can_camp_on(state, tables, holdings, tile)
        list_move_if(moves, is_open, MoveKind.CAMP, possible.campsite_on(state, tables, tile), tile)
