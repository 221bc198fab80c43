"""Which hiker to move, and how far.

A hiker never turns back, so a move gains its site and loses a share of every site that it passes. Against that
stand the weather and tents that rivals may take first, blocking, and the timing of the trail end.
"""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.records import I64, Array, Real, Record
from sim.games.parks.moves import Do, first_of, kind_of, second_of
from sim.games.parks.parts import Parts
from sim.games.parks.state import PLACES, Player, State, mover_of
from sim.games.parks.words import NONE, Effect
from strategies.heuristic import Ratings
from strategies.parks import deals, sites
from strategies.parks.margins import CROWDED_WITHIN
from strategies.parks.mind import Mind
from strategies.parks.outlook import Outlook

FAR_OFF = 1.0
"""Where the sites before it are worth this much, gear and reservations at the trail end are not looked into."""


class Stop(Record):
    lasting: Real
    """What the place gives whenever the hiker gets there."""
    passing: Real
    """What it gives on top only until a rival does."""
    own_hikers: I64
    rivals_just_behind: I64
    standing: Real
    """The worth of being in others' way there."""


class Route(Record):
    stops: Annotated[Array[Stop], PLACES]


@compiled
def rate_hikes(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    player, w, route = mover_of(state), mind.weights, Route()
    survey(state, parts, mind, outlook, route)
    weigh_blocking(state, parts, mind, outlook, route)
    rivals = slowest_rival(state, parts, mind)
    campfire = w.crowded_campfire * state.hikers_out / (state.seats * parts.rules.hikers)
    campfire += w.campfire if player.hikers_out > 1 else w.last_campfire
    start, other, reached, lost, weight = -1, 0, 0, 0.0, 0.0
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == Do.REVISIT:
            gain = sites.site_gain(state, parts, mind, outlook, first_of(move))
            gain += sites.site_gear_gain(state, parts, mind, outlook, first_of(move))
            ratings.of[index] = gain - campfire - w.revisit_threshold
            continue
        if first_of(move) != start:  # each hiker's moves are listed together, nearest first
            start, lost = first_of(move), 0.0
            reached, weight = start + 1, patience(state, mind, outlook, rivals, start)
            other = outlook.time.rearmost + outlook.time.foremost - start
        place = second_of(move)
        while reached < place:
            lost += weight * cost_of_passing(state, mind, outlook, route, reached)
            reached, weight = reached + 1, weight * w.skip_distant
        rating = -lost - route.stops[start].standing
        rating += (player.hikers_out > 1) * (w.spread * abs(place - other) - w.own_way * (place == other + 1))
        if place == state.trail_end:
            rating += finish_gain(state, parts, mind, outlook, lost < FAR_OFF)
            rating += pace_gain(state, parts, mind, rivals, start)
        else:
            stop = route.stops[place]
            rating += (1 - w.spent * min(1.0, weight)) * stop.lasting + stop.passing
            rating += stop.standing
            if state.trail[place].hikers > 0:
                rating -= campfire + w.stranded * congestion(state, place)
        ratings.of[index] = rating


@compiled
def survey(state: State, parts: Parts, mind: Mind, outlook: Outlook, route: Route) -> None:
    camping, has_camped = 0.0, False
    for hiker in range(parts.rules.hikers):
        route.stops[mover_of(state).hikers[hiker]].own_hikers += 1
    for place in range(outlook.time.rearmost + 1, state.trail_end):
        stop = route.stops[place]
        action = sites.site_gain(state, parts, mind, outlook, place)
        stop.lasting = action + sites.site_gear_gain(state, parts, mind, outlook, place)
        stop.passing = sites.weather_gain(state, parts, mind, outlook, place)
        if state.trail[place].tent:
            if not has_camped:
                camping, has_camped = sites.best_campsite(state, parts, mind, outlook), True
            edge = camping - action
            stop.passing = max(stop.passing, mind.weights.tent * edge + mind.weights.tent_race * max(0.0, edge - 1))


@compiled
def weigh_blocking(state: State, parts: Parts, mind: Mind, outlook: Outlook, route: Route) -> None:
    w, time, behind = mind.weights, outlook.time, 0
    for seat in range(state.seats):
        rival = state.players[seat]
        for hiker in range(parts.rules.hikers):
            ahead = route.stops[min(rival.hikers[hiker] + 1, state.trail_end)]
            ahead.standing += w.blocking * ((seat != state.mover) & (not rival.campfire))
            ahead.rivals_just_behind += seat != state.mover
    for place in range(1, state.trail_end):
        behind += route.stops[place].rivals_just_behind
        route.stops[place].standing += behind * (w.barrier + w.blocking_lookout * (place == time.lookout))


@compiled
def cost_of_passing(state: State, mind: Mind, outlook: Outlook, route: Route, place: int) -> float:
    w, stop = mind.weights, route.stops[place]
    cost = w.skip * max(0.0, stop.lasting) + w.skip_cost + w.skip_weather * stop.passing
    cost += w.skip_lookout * (place == outlook.time.lookout)
    cost += w.skip_token * (state.trail[place].weather != NONE) + w.skip_tent * state.trail[place].tent
    return cost * (w.skip_own if stop.own_hikers > 0 else w.skip_taken if state.trail[place].hikers > 0 else 1.0)


@compiled
def congestion(state: State, place: int) -> float:
    """Large if a hiker here without a campfire would have a long way to go and few free sites to stop at."""
    free = 1
    for ahead in range(place + 1, state.trail_end):
        free += state.trail[ahead].hikers == 0
    return (state.trail_end - 1 - place) / (free * free)


@compiled
def turns_left(state: State, parts: Parts, mind: Mind, player: Player) -> float:
    sites_ahead = 0
    for hiker in range(parts.rules.hikers):
        sites_ahead += max(0, state.trail_end - 1 - player.hikers[hiker])
    return sites_ahead * mind.weights.turns_per_site + player.hikers_out


@compiled
def slowest_rival(state: State, parts: Parts, mind: Mind) -> float:
    """The turns until the last rival is likely to be home."""
    turns = 0.0
    for seat in range(state.seats):
        turns = max(turns, turns_left(state, parts, mind, state.players[seat]) * (seat != state.mover))
    return turns


@compiled
def patience(state: State, mind: Mind, outlook: Outlook, rivals: float, start: int) -> float:
    """Multiplies the cost of passing. The last-hiker rule may end the season before a hiker can use the sites ahead."""
    w = mind.weights
    season = w.skip_last if outlook.time.seasons_after == 0 else w.skip_first if state.season == 1 else 1.0
    if mover_of(state).hikers_out > 1:
        return season
    wanted = (state.trail_end - start) * w.turns_per_site
    return season * w.skip_alone * (1 - w.haste * max(0.0, 1 - rivals / wanted))


@compiled
def finish_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, is_near: bool) -> float:
    """Every hiker finishes in the end, so this is only the gain from doing it now."""
    player, w, ready = mover_of(state), mind.weights, outlook.ready
    other = deals.first_player_gain(state, parts, mind, outlook, Effect.TRAIL_END)
    if is_near:
        reservation = deals.best_reservation(state, parts, mind, outlook, Effect.TRAIL_END)
        other = max(reservation, deals.best_purchase(state, parts, mind, outlook, Effect.TRAIL_END))
    gain = w.finish_now * ready + w.finish_other * max(0.0, other - ready) - w.finish_later * max(outlook.hoped, ready)
    gain += w.finish_race * outlook.at_risk
    if player.hikers_out == 1:
        return gain + w.last_finish
    crowded = max(0, outlook.total - parts.rules.token_limit + CROWDED_WITHIN)
    return gain + w.finish + w.finish_relief * crowded + (0.0 if player.campfire else w.finish_relight)


@compiled
def pace_gain(state: State, parts: Parts, mind: Mind, rivals: float, start: int) -> float:
    """What finishing does through the last-hiker rule: to a rival's only hiker, or to the player's own other one."""
    player, w = mover_of(state), mind.weights
    if player.hikers_out == 1:
        return w.finish_forcing * (rivals - 1) / (state.seats - 1) if state.hikers_out == 2 else 0.0
    own = turns_left(state, parts, mind, player) - 1 - (state.trail_end - 1 - start) * w.turns_per_site
    return -w.finish_exposed * max(0.0, own - rivals) if player.hikers_out == 2 else 0.0
