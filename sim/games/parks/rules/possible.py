"""Whether the mover can carry out an action, with given holdings."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.datatypes.bits import only, without_lowest
from sim.games.parks.model.holdings import Holdings, copy_holdings
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import State, mover_of, site_at
from sim.games.parks.model.trail_map import sites_to_copy
from sim.games.parks.model.vocabulary import EVERY_ICON, NONE, Effect, GearEffect, Token
from sim.games.parks.rules.gear import any_gear_left, can_buy, next_site_gear
from sim.games.parks.rules.prices import can_meet_price
from sim.games.parks.rules.tokens import hand_in, kinds_among, supply_allows
from sim.games.parks.rules.visits import can_visit


@compiled
def can_do(state: State, tables: PackedTables, holdings: Holdings, action: Action) -> bool:
    """Say whether the mover can carry out an action."""
    if action.effect == Effect.GAIN:
        return supply_allows(holdings.supply, action)
    if action.effect == Effect.COPY:
        return can_copy_any(state, tables, holdings, action)
    if action.effect == Effect.CAMP:
        return can_camp(state, tables, holdings)
    return can_do_itself(state, tables, holdings, action)


@compiled
def can_do_itself(state: State, tables: PackedTables, holdings: Holdings, action: Action) -> bool:
    """Say whether the mover can carry out any action but copying and camping, which lead to another."""
    effect, player = action.effect, mover_of(state)
    if effect == Effect.GAIN:
        return supply_allows(holdings.supply, action)
    if effect == Effect.CANTEEN_OR_PHOTO:
        return state.canteen_deck.left > 0 or can_take_photo(state, tables, holdings, action)
    if effect == Effect.PHOTO:
        return can_take_photo(state, tables, holdings, action)
    if effect == Effect.TRADE:
        return can_trade(state, tables, holdings, action)
    if effect == Effect.TRADE_OR_RESERVE:
        return holdings.can_reserve or can_trade(state, tables, holdings, action)
    if effect == Effect.EXCHANGE:
        return tokens_to_give(tables, holdings, action) != 0
    if effect == Effect.TRAIL_END or effect == Effect.PARK_OR_GEAR:
        return holdings.can_reserve or can_visit(state, tables, holdings) or can_buy(state, tables, holdings, effect)
    if effect == Effect.PARK_PASS:
        return player.gear_totals.extra_visit and can_visit(state, tables, holdings)
    if effect == Effect.PARK:
        return holdings.can_reserve or can_visit(state, tables, holdings)
    if effect == Effect.RESERVE:
        return holdings.can_reserve
    if effect == Effect.CANTEEN:
        has_card, has_tokens = state.canteen_deck.left > 0, supply_allows(holdings.supply, action)
        return (has_card and has_tokens) if action.whole else (has_card or has_tokens)
    if effect == Effect.EMPTY_CANTEENS:
        return supply_allows(holdings.supply, action) or (player.full_canteens.count > 0 and not action.whole)
    if effect == Effect.RESERVE_RELIGHT:
        return holdings.can_reserve or not player.campfire or supply_allows(holdings.supply, action)
    if effect == Effect.YEAR or effect == Effect.YEAR_DRAW:
        return cards_in(state.year_pile) > 0 and can_meet_price(state, tables, holdings.held, action)
    if effect == Effect.GEAR or effect == Effect.GEAR_REFRESH:
        return any_gear_left(state, tables) and can_meet_price(state, tables, holdings.held, action)
    if effect == Effect.SWAP_CARD:
        return player.gear.count + player.years.count > 0
    if effect == Effect.CAMERA:
        return state.camera != state.mover
    return effect == Effect.NEW_CARD


@compiled
def can_take_photo(state: State, tables: PackedTables, holdings: Holdings, action: Action) -> bool:
    return state.photos_left > 0 and can_meet_price(state, tables, holdings.held, action)


@compiled
def can_trade(state: State, tables: PackedTables, holdings: Holdings, action: Action) -> bool:
    return supply_allows(holdings.supply, action) and can_meet_price(state, tables, holdings.held, action)


@compiled
def tokens_to_give(tables: PackedTables, holdings: Holdings, action: Action) -> int:
    """Return the set of types that the mover can hand in at an exchange, and get something for."""
    accepted = kinds_among(holdings.held) & (EVERY_ICON if action.pay == Token.ANY else only(action.pay))
    in_supply = kinds_among(holdings.supply.tokens) & EVERY_ICON
    if tables.rules.same_type_exchange or without_lowest(in_supply) != 0:
        return accepted
    return accepted & ~in_supply if in_supply != 0 else 0


@compiled
def tokens_to_take(tables: PackedTables, holdings: Holdings, given: int) -> int:
    """Return the set of types that an exchange can give for this one."""
    in_supply = kinds_among(holdings.supply.tokens) & EVERY_ICON
    return in_supply | only(given) if tables.rules.same_type_exchange else in_supply & ~only(given)


@compiled
def can_copy(state: State, tables: PackedTables, holdings: Holdings, action: Action, place: int, wildlife: int) -> bool:
    """Say whether the mover can copy the site at a place, with so much of the price paid in wildlife."""
    printed, after = action.pay_count - wildlife, Holdings()
    if holdings.held[action.pay] < printed or holdings.held[Token.WILDLIFE] < wildlife:
        return False
    if place == holdings.vacated and state.trail[place].hikers == 1:
        return False
    copy_holdings(after, holdings)
    hand_in(after.held, after.supply, action.pay, printed)
    hand_in(after.held, after.supply, Token.WILDLIFE, wildlife)
    return can_do_itself(state, tables, after, site_at(state, tables, place))


@compiled
def can_copy_any(state: State, tables: PackedTables, holdings: Holdings, action: Action) -> bool:
    places = (
        sites_to_copy(state) if holdings.held[action.pay] + holdings.held[Token.WILDLIFE] >= action.pay_count else 0
    )
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        for wildlife in range(action.pay_count + 1):
            if can_copy(state, tables, holdings, action, place, wildlife):
                return True
    return False


@compiled
def campsite_on(state: State, tables: PackedTables, tile: int) -> int:
    """Return the side that is up on one of the tiles in play, or NONE."""
    return tables.tiles[state.tiles[tile]].sides[state.season - 1]


@compiled
def can_camp_on(state: State, tables: PackedTables, holdings: Holdings, tile: int) -> bool:
    side = campsite_on(state, tables, tile)
    if side == NONE or state.campers[tile] >= tables.campsites[side].capacity:
        return False
    return can_do_itself(state, tables, holdings, tables.campsites[side].action)


@compiled
def can_camp(state: State, tables: PackedTables, holdings: Holdings) -> bool:
    for tile in range(tables.tiles_in_play):
        if can_camp_on(state, tables, holdings, tile):
            return True
    return False


@compiled
def next_site_swap(state: State, tables: PackedTables, holdings: Holdings, place: int, after: int) -> int:
    """Return the mover's lowest gear card above `after` whose tokens it can take in place of a site's, or NONE."""
    player, site = mover_of(state), state.trail[place].site
    card = next_site_gear(player, tables, site, GearEffect.SITE_SWAP, after)
    while card != NONE and not supply_allows(holdings.supply, tables.gear[card].action):
        card = next_site_gear(player, tables, site, GearEffect.SITE_SWAP, card)
    return card


@compiled
def can_use_site(state: State, tables: PackedTables, holdings: Holdings, place: int) -> bool:
    """Say whether the mover can use a site's action, or take a gear card's tokens in its place."""
    if can_do(state, tables, holdings, site_at(state, tables, place)):
        return True
    return next_site_swap(state, tables, holdings, place, NONE) != NONE
