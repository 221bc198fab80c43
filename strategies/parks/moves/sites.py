"""Values stopping at a place on the trail."""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit, uninitialized
from sim.core.datatypes.bits import only, without_lowest
from sim.core.datatypes.records import Array, Real, Record
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import PLACES, State, mover_of, site_at
from sim.games.parks.model.trail_map import sites_to_copy
from sim.games.parks.model.vocabulary import NONE, GearEffect, Token
from sim.games.parks.rules.gear import next_site_gear
from sim.games.parks.rules.possible import campsite_on
from strategies.parks.lookups import Lookups
from strategies.parks.moves.actions import (
    WORTHLESS,
    action_gain,
    amounts_gain,
    fills_gain,
    photo_gain,
    tokens_gain,
    water_gain,
)
from strategies.parks.values.outlook import Outlook
from strategies.parks.values.tokens import holding_saving, loss_worth


class Gains(Record):
    at: Annotated[Array[Real], PLACES]


@compiled
def rate_sites(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, places: int, gains: Gains
) -> None:
    """Set the gain at each of a set of places, from the site's action or from gear that replaces it."""
    copies = places & state.map.copies
    rate_actions(state, tables, lookups, outlook, places & ~copies | (copies != 0) * sites_to_copy(state), gains)
    while copies != 0:
        place, copies = lowest_bit(copies), without_lowest(copies)
        site = site_at(state, tables, place)
        gains.at[place] = best_copy(state, gains) - loss_worth(outlook, site.pay, site.pay_count)
    places &= state.map.gains if mover_of(state).gear_totals.sites != 0 else 0
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        gains.at[place] = best_with_gear(state, tables, lookups, outlook, state.trail[place].site, gains.at[place])


@compiled
def rate_actions(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, places: int, gains: Gains
) -> None:
    """Set the gain from each site's action. Sites that only give tokens go first, which helps branch prediction."""
    plain, others = places & state.map.gains, places & ~state.map.gains
    while plain != 0:
        place, plain = lowest_bit(plain), without_lowest(plain)
        site = site_at(state, tables, place)
        gains.at[place] = max(
            WORTHLESS, amounts_gain(state, tables, outlook, site, 0) + water_gain(state, outlook, site)
        )
    while others != 0:
        place, others = lowest_bit(others), without_lowest(others)
        gains.at[place] = action_gain(state, tables, lookups, outlook, site_at(state, tables, place))


@compiled
def site_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, place: int) -> float:
    gains = uninitialized(Gains)
    rate_sites(state, tables, lookups, outlook, only(place), gains)
    return gains.at[place]


@compiled
def best_with_gear(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, site: int, gain: float
) -> float:
    card = next_site_gear(mover_of(state), tables, site, GearEffect.SITE_SWAP, NONE)
    while card != NONE:
        gain = max(gain, tokens_gain(state, tables, lookups, outlook, tables.gear[card].action))
        card = next_site_gear(mover_of(state), tables, site, GearEffect.SITE_SWAP, card)
    return gain


@compiled
def best_copy(state: State, gains: Gains) -> float:
    best, places = 0.0, sites_to_copy(state)
    while places != 0:
        best, places = max(best, gains.at[lowest_bit(places)]), without_lowest(places)
    return best


@compiled
def weather_gain(tables: PackedTables, outlook: Outlook, token: int) -> float:
    return outlook.more[token] + holding_saving(tables, outlook, 1) + fills_gain(outlook, token == Token.WATER)


@compiled
def site_gear_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, place: int) -> float:
    """Return the gain from a Water Bottle and a Lens at this place."""
    player, site, gain = mover_of(state), state.trail[place].site, 0.0
    if next_site_gear(player, tables, site, GearEffect.SITE_FILL, NONE) != NONE:
        gain += lookups.weights.fill_now * outlook.fills.best_canteens[0]
    lens = next_site_gear(player, tables, site, GearEffect.SITE_PHOTO, NONE)
    if lens != NONE:
        gain += max(0.0, photo_gain(state, tables, lookups, outlook, tables.gear[lens].action))
    return gain


@compiled
def best_campsite(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    best = -math.inf
    for tile in range(tables.tiles_in_play):
        side = campsite_on(state, tables, tile)
        if side != NONE and state.campers[tile] < tables.campsites[side].capacity:
            best = max(best, action_gain(state, tables, lookups, outlook, tables.campsites[side].action))
    return best
