"""The moves that an action offers."""

from sim.core.bits import without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.primitives import lowest_bit
from sim.games.parks import gear, possible, visits, years
from sim.games.parks.means import Means, take_stock
from sim.games.parks.moves import Do, offer, offer_each, offer_if
from sim.games.parks.parts import Action, Parts
from sim.games.parks.piles import cards_in
from sim.games.parks.state import State
from sim.games.parks.trail_map import sites_to_copy
from sim.games.parks.words import Effect


@compiled
def list_options(state: State, parts: Parts, moves: Moves) -> None:
    """The action is known to be possible."""
    action, effect, means = state.action, state.action.effect, Means()
    take_stock(state, parts, means)
    if effect == Effect.TRAIL_END or effect == Effect.PARK_OR_GEAR:
        visits.list_visits(state, parts, means, moves)
        if not (state.buys_no_gear and effect == Effect.TRAIL_END):
            gear.list_purchases(state, parts, means, moves)
        visits.list_reservations(state, parts, moves)
    elif effect == Effect.CANTEEN_OR_PHOTO:
        if state.canteen_deck.left > 0:
            offer(moves, Do.CANTEEN, 0, 0)
        if possible.can_take_photo(state, parts, means, action):
            offer(moves, Do.PHOTO, 0, 0)
    elif effect == Effect.EXCHANGE:
        list_exchanges(parts, means, action, moves)
    elif effect == Effect.TRADE_OR_RESERVE:
        if possible.can_trade(state, parts, means, action):
            offer(moves, Do.TRADE, 0, 0)
        visits.list_reservations(state, parts, moves)
    elif effect == Effect.COPY:
        list_copies(state, parts, means, moves)
    elif effect == Effect.PARK:
        visits.list_visits(state, parts, means, moves)
        visits.list_reservations(state, parts, moves)
    elif effect == Effect.PARK_PASS:
        visits.list_visits(state, parts, means, moves)
    elif effect == Effect.RESERVE:
        visits.list_reservations(state, parts, moves)
    elif effect == Effect.CAMP:
        list_campsites(state, parts, means, moves)
    elif effect == Effect.SWAP_CARD:
        gear.list_own_gear(state, parts, moves)
        years.list_own_years(state, parts, Do.GIVE_YEAR, moves)
    elif effect == Effect.GEAR or effect == Effect.NEW_CARD:
        gear.list_free_gear(state, parts, moves)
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
def list_exchanges(parts: Parts, means: Means, action: Action, moves: Moves) -> None:
    to_give = possible.tokens_to_give(parts, means, action)
    while to_give != 0:
        given, to_give = lowest_bit(to_give), without_lowest(to_give)
        offer_each(moves, Do.EXCHANGE, given, possible.tokens_to_take(parts, means, given))


@compiled
def list_copies(state: State, parts: Parts, means: Means, moves: Moves) -> None:
    """The payment is part of the move, as it can decide whether the copied action is possible."""
    places = sites_to_copy(state)
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        for wildlife in range(state.action.pay_count + 1):
            if possible.can_copy(state, parts, means, state.action, place, wildlife):
                offer(moves, Do.COPY, place, wildlife)


@compiled
def list_campsites(state: State, parts: Parts, means: Means, moves: Moves) -> None:
    for tile in range(parts.tiles_in_play):
        is_open = possible.can_camp_on(state, parts, means, tile)
        offer_if(moves, is_open, Do.CAMP, possible.campsite_on(state, parts, tile), tile)
