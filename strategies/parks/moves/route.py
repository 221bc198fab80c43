"""Rates which hiker to move, and how far.

A hiker never turns back, so a move gains its site and loses a share of every site that it passes. Against that stand
the weather and tents that rivals may take first, blocking, and the timing of the trail end.
"""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.compiler.vectors import argmax, reduce_max
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, without_lowest
from sim.core.datatypes.records import I8, Array, Real, Record
from sim.games.parks.model.moves import MoveKind, first_of, kind_of, move_of
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import PLACES, Player, State, has_tent, mover_of
from sim.games.parks.model.trail_map import sites_after
from sim.games.parks.model.vocabulary import NONE, TOKEN_KINDS, Effect
from sim.games.parks.rules.gear import has_gear_for
from strategies.heuristic import Ratings
from strategies.parks.lookups import Lookups
from strategies.parks.moves import parks_and_gear, sites
from strategies.parks.values.outlook import Outlook, Targets
from strategies.parks.values.tokens import CROWDED_WITHIN

NEAR_END_WORTH = 1.0
"""If the sites before the trail end are worth this much, its gear and reservations are not examined."""


class Stop(Record):
    """The figures for one place on the trail."""

    passing: Real
    """The extra gain that the place gives only until a rival gets there."""
    standing: Real
    """The worth of blocking rivals from this place."""
    skipping: Real
    """The cost of going past."""
    sharing: Real
    """The cost of joining a hiker that stands there."""


class Weather(Record):
    gains: Annotated[Array[Real], 1 + TOKEN_KINDS]
    """The gain from no weather, and then from each type of token."""


class Route(Record):
    lasting: sites.Gains
    """The gain at each place that does not depend on when the hiker gets there."""
    stops: Annotated[Array[Stop], PLACES]
    just_behind: Annotated[Array[I8], PLACES + 1]
    blocked: Annotated[Array[I8], PLACES + 1]
    """The rivals' hikers that have just reached each place, and those of them that have no campfire."""
    rivals: Real
    """The turns until the last rival is likely to be home."""
    campfire: Real


@compiled
def rate_hikes(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    route, index = Route(), 0
    count_rivals(state, tables, lookups, route)
    rate_stops(state, tables, lookups, outlook, route)
    while index < moves.count:
        index = rate_hiker(state, tables, lookups, outlook, route, moves, ratings, index)


@compiled
def rate_hiker(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    route: Route,
    moves: Moves,
    ratings: Ratings,
    index: int,
) -> int:
    """Rate one hiker's stops, any revisit, and the trail end. Return the index of the next hiker's first move."""
    w, start, party = lookups.weights, first_of(moves.items[index]), mover_of(state).hiker_places
    has_other = mover_of(state).hikers_out > 1
    other, left = party.rearmost + party.foremost - start, route.stops[start].standing
    lost, weight = 0.0, skip_multiplier(state, lookups, outlook, route.rivals, start)
    for place in range(start + 1, state.trail_end):
        stop, rating = route.stops[place], -lost - left + has_other * lookups.spacing[PLACES + place - other]
        rating += (1 - w.spent * min(1.0, weight)) * route.lasting.at[place] + stop.passing
        ratings.of[index] = rating + stop.standing - stop.sharing
        index += moves.items[index] == move_of(MoveKind.HIKE, start, place)  # or else the next rating takes its place
        lost, weight = lost + weight * stop.skipping, weight * w.skip_distant
    if kind_of(moves.items[index]) == MoveKind.REVISIT:
        gain = sites.site_gain(state, tables, lookups, outlook, start)
        gain += sites.site_gear_gain(state, tables, lookups, outlook, start)
        ratings.of[index], index = gain - route.campfire - w.revisit_threshold, index + 1
    rating = -lost - left + has_other * lookups.spacing[PLACES + state.trail_end - other]
    rating += finish_gain(state, tables, lookups, outlook, lost < NEAR_END_WORTH)
    ratings.of[index] = rating + pace_gain(state, lookups, route.rivals, start)
    return index + 1


@compiled
def count_rivals(state: State, tables: PackedTables, lookups: Lookups, route: Route) -> None:
    """Count the rivals' hikers by place. Those behind all of the player's count as just behind the rearmost."""
    rearmost = mover_of(state).hiker_places.rearmost
    for other in range(state.seats - 1):
        rival = state.players[other + (other >= state.mover)]
        route.rivals = max(route.rivals, turns_left(lookups, rival))
        for hiker in range(tables.rules.hikers):
            route.just_behind[max(rival.hikers[hiker] + 1, rearmost)] += 1
            route.blocked[rival.hikers[hiker] + 1] += not rival.campfire


@compiled
def rate_stops(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route) -> None:
    """Fill in the figures for every place ahead of the player's rearmost hiker."""
    player, rearmost = mover_of(state), mover_of(state).hiker_places.rearmost
    ahead, weather = sites_after(state, rearmost), Weather()
    for token in range(TOKEN_KINDS):
        weather.gains[token - NONE] = sites.weather_gain(tables, outlook, token)
    sites.rate_sites(state, tables, lookups, outlook, ahead, route.lasting)
    rate_tents(state, tables, lookups, outlook, state.tents & ahead, weather, route)
    rate_sharing(state, tables, lookups, state.map.occupied & ahead, route)
    for place in range(rearmost + 1, state.trail_end if player.gear_totals.sites != 0 else 0):
        if has_gear_for(state, place):
            route.lasting.at[place] += sites.site_gear_gain(state, tables, lookups, outlook, place)
    behind = route.just_behind[rearmost]
    route.stops[rearmost].standing = standing_at(state, lookups, route, rearmost, behind)
    for place in range(rearmost + 1, state.trail_end):
        stop, spot = route.stops[place], state.trail[place]
        stop.passing += weather.gains[(spot.weather - NONE) * (not has_tent(state, place))]
        behind += route.just_behind[place]
        stop.standing = standing_at(state, lookups, route, place, behind)
        share = lookups.skip_shares[has(state.map.occupied, place) + has(player.hiker_places.places, place)]
        stop.skipping = cost_of_passing(state, lookups, route, place) * share


@compiled
def rate_sharing(state: State, tables: PackedTables, lookups: Lookups, taken: int, route: Route) -> None:
    """Set the cost of joining another hiker, which takes the campfire."""
    player, w = mover_of(state), lookups.weights
    if player.campfire:
        route.campfire = w.crowded_campfire * state.hikers_out / (state.seats * tables.rules.hikers)
        route.campfire += w.campfire if player.hikers_out > 1 else w.last_campfire
        while taken != 0:
            place, taken = lowest_bit(taken), without_lowest(taken)
            route.stops[place].sharing = route.campfire + w.stranded * congestion(state, place)


@compiled
def rate_tents(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, tents: int, weather: Weather, route: Route
) -> None:
    """Set each tent's extra gain: the better of its weather and what a campsite gives beyond the site."""
    w, camping = lookups.weights, sites.best_campsite(state, tables, lookups, outlook) if tents != 0 else 0.0
    while tents != 0:
        place, tents = lowest_bit(tents), without_lowest(tents)
        token, edge = state.trail[place].weather, camping - route.lasting.at[place]
        route.stops[place].passing = max(weather.gains[token - NONE], w.tent * edge + w.tent_race * max(0.0, edge - 1))


@compiled
def standing_at(state: State, lookups: Lookups, route: Route, place: int, rivals_behind: int) -> float:
    barrier = lookups.weights.barrier + lookups.weights.blocking_lookout * (place == state.map.last_lookout)
    return lookups.blocking[route.blocked[place]] + rivals_behind * barrier


@compiled
def cost_of_passing(state: State, lookups: Lookups, route: Route, place: int) -> float:
    w = lookups.weights
    cost = w.skip * max(0.0, route.lasting.at[place]) + w.skip_cost + w.skip_weather * route.stops[place].passing
    cost += w.skip_lookout * (place == state.map.last_lookout)
    return cost + lookups.skip_marks[state.trail[place].weather != NONE][has_tent(state, place)]


@compiled
def congestion(state: State, place: int) -> float:
    """Return a number that is large if a hiker here would have a long way to go and few free sites to stop at."""
    free = 1 + count_bits(sites_after(state, place) & ~state.map.occupied)
    return (state.trail_end - 1 - place) / (free * free)


@compiled
def turns_left(lookups: Lookups, player: Player) -> float:
    sites_ahead = player.hiker_places.steps_left - player.hikers_out
    return sites_ahead * lookups.weights.turns_per_site + player.hikers_out


@compiled
def skip_multiplier(state: State, lookups: Lookups, outlook: Outlook, rivals: float, start: int) -> float:
    """Return the multiplier of the cost of passing.

    The last-hiker rule may end the season before a hiker can use the sites ahead.
    """
    w = lookups.weights
    season = w.skip_last if outlook.time.seasons_after == 0 else w.skip_first if state.season == 1 else 1.0
    if mover_of(state).hikers_out > 1:
        return season
    wanted = (state.trail_end - start) * w.turns_per_site
    return season * w.skip_alone * (1 - w.haste * max(0.0, 1 - rivals / wanted))


@compiled
def finish_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, is_near: bool) -> float:
    """Return the gain from reaching the trail end now and not later, since every hiker gets there in the end."""
    player, w, targets, ready = mover_of(state), lookups.weights, outlook.targets, outlook.ready
    other = parks_and_gear.first_player_gain(state, tables, lookups, outlook, Effect.TRAIL_END)
    if is_near:
        reservation = parks_and_gear.best_reservation(state, tables, lookups, outlook, Effect.TRAIL_END)
        other = max(reservation, parks_and_gear.best_purchase(state, tables, lookups, outlook, Effect.TRAIL_END))
    hoped = reduce_max(targets.surplus * targets.safety * targets.chance)
    gain = w.finish_now * ready + w.finish_other * max(0.0, other - ready) - w.finish_later * max(hoped, ready)
    gain += w.finish_race * at_risk(targets)
    if player.hikers_out == 1:
        return gain + w.last_finish
    crowded = max(0, outlook.total - tables.rules.token_limit + CROWDED_WITHIN)
    return gain + w.finish + w.finish_relief * crowded + w.finish_relight * (not player.campfire)


@compiled
def at_risk(targets: Targets) -> float:
    """Return the part of the best affordable visit's surplus that a rival might take first."""
    ready = targets.surplus * (targets.chance >= 1)
    return reduce_max(ready) * (1 - targets.safety[argmax(ready)])


@compiled
def pace_gain(state: State, lookups: Lookups, rivals: float, start: int) -> float:
    """Return what finishing gains through the last-hiker rule, which may hit a rival's hiker or the player's own."""
    player, w = mover_of(state), lookups.weights
    if player.hikers_out == 1:
        return w.finish_forcing * (rivals - 1) / (state.seats - 1) if state.hikers_out == 2 else 0.0
    own = turns_left(lookups, player) - 1 - (state.trail_end - 1 - start) * w.turns_per_site
    return -w.finish_exposed * max(0.0, own - rivals) if player.hikers_out == 2 else 0.0
