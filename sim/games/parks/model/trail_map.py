"""Sets of places on the trail, which answer a question about every site at once."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.datatypes.bits import only
from sim.games.parks.model.limits import MAX_HIKERS
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import TRAILHEAD, Player, State, TrailMap, mover_of, site_at
from sim.games.parks.model.vocabulary import ICON_KINDS, TOKEN_KINDS, Effect, Token


@compiled
def sites_after(state: State, place: int) -> int:
    """Return the set of sites beyond a place. The trail end is no site."""
    return (only(state.trail_end) - 1) & -only(place + 1)


@compiled
def map_trail(state: State, tables: PackedTables, found: TrailMap) -> None:
    """Fill in a blank map from the trail."""
    for place in range(state.trail_end + 1):
        found.occupied |= (state.trail[place].hikers > 0) * only(place)
    for place in range(1, state.trail_end):
        site, here = site_at(state, tables, place), only(place)
        found.sites[place] = state.trail[place].site
        found.gains |= (site.effect == Effect.GAIN) * here
        found.vistas |= (site.effect == Effect.CANTEEN_OR_PHOTO) * here
        found.lookouts |= (site.effect == Effect.PARK_OR_GEAR) * here
        found.copies |= (site.effect == Effect.COPY) * here
        found.last_lookout = place if site.effect == Effect.PARK_OR_GEAR else found.last_lookout
        if site.pay_count == 1:
            map_price(site, here, found)


@compiled
def map_price(site: Action, here: int, found: TrailMap) -> None:
    if site.effect == Effect.TRADE or site.effect == Effect.EXCHANGE or site.effect == Effect.COPY:
        for token in range(ICON_KINDS):
            found.paid_with[token] |= (site.pay == Token.ANY or site.pay == token) * here
        found.paid_with[Token.WILDLIFE] |= (site.effect == Effect.COPY) * here


@compiled
def update_hiker_places(state: State, tables: PackedTables, player: Player) -> None:
    """Update the summary of where the player's hikers stand."""
    places, foremost, steps_left = 0, TRAILHEAD, 0
    for hiker in range(tables.rules.hikers):
        place = player.hikers[hiker]
        places, foremost, steps_left = places | only(place), max(foremost, place), steps_left + state.trail_end - place
    summary = player.hiker_places
    summary.places, summary.rearmost, summary.foremost, summary.steps_left = (
        places,
        lowest_bit(places),
        foremost,
        steps_left,
    )


@compiled
def sites_to_copy(state: State) -> int:
    """Return the set of occupied sites that can be copied."""
    return state.map.occupied & ~state.map.copies & sites_after(state, TRAILHEAD)


@compiled
def surely_usable_sites(state: State, tables: PackedTables, starts: int) -> int:
    """Return sites that the mover can surely use, with a hiker from any of these places. Others may be usable too."""
    trail, held, paid_for = state.map, mover_of(state).tokens, 0
    is_ample = True
    for token in range(TOKEN_KINDS):
        paid_for |= (held[token] > 0) * trail.paid_with[token]
        is_ample &= state.supply.tokens[token] >= tables.ample[token]
    paid_for &= ~((trail.gains & trail.occupied & ~starts == 0) * trail.copies)
    with_cards = (state.canteen_deck.left > 0) * trail.vistas | (state.park_deck.left > 0) * trail.lookouts
    return with_cards | is_ample * (trail.gains | paid_for)


@compiled
def hiker_at(player: Player, place: int) -> int:
    """Return the first of the player's hikers that stands at a place."""
    there = 0
    for hiker in range(MAX_HIKERS):
        there |= (player.hikers[hiker] == place) * only(hiker)
    return lowest_bit(there)


@compiled
def move_hiker(state: State, tables: PackedTables, player: Player, start: int, place: int) -> None:
    """Move one of the player's hikers, and update every count of where hikers stand."""
    player.hikers[hiker_at(player, start)] = place
    update_hiker_places(state, tables, player)
    state.trail[start].hikers -= 1
    state.trail[place].hikers += 1
    state.map.occupied ^= (state.trail[start].hikers == 0) * only(start)
    state.map.occupied |= only(place)
