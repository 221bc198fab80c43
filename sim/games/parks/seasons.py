"""Laying a trail, and the start and end of a season."""

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.deck import draw
from sim.core.engine import OVER
from sim.core.streams import below
from sim.games.parks.canteens import empty_canteens
from sim.games.parks.parts import Action, Parts
from sim.games.parks.scoring import total_score
from sim.games.parks.state import TRAILHEAD, Ask, State, Step, TrailMap, season_now
from sim.games.parks.tasks import queue_action
from sim.games.parks.tokens import take_from_supply
from sim.games.parks.trail_map import map_trail, muster
from sim.games.parks.words import NONE, Climate, Effect, Token


@compiled
def lay_trail(state: State, parts: Parts) -> None:
    """Add the season's advanced site, shuffle all the sites, and stand the hikers on the trailhead."""
    for _ in range(min(parts.rules.new_sites, state.site_deck.left)):
        state.advanced_sites[state.advanced_count] = parts.advanced_sites[draw(state.site_deck)]
        state.advanced_count += 1
    state.trail_end = parts.basic_count + state.advanced_count + 1
    for place in range(state.trail_end + 1):
        spot = state.trail[place]
        spot.weather, spot.hikers = NONE, 0
    for tile in range(state.trail_end - 1):
        site = parts.basic_sites[tile] if tile < parts.basic_count else state.advanced_sites[tile - parts.basic_count]
        place = 1 + below(state.trail_stream, tile + 1)
        state.trail[tile + 1].site = state.trail[place].site
        state.trail[place].site = site
    gather_hikers(state, parts)


@compiled
def lay_trail_ends(state: State, parts: Parts) -> None:
    """Until the first trail is laid, the hikers wait on a trailhead with no site after it."""
    state.trail_end = TRAILHEAD + 1
    state.trail[TRAILHEAD].weather, state.trail[state.trail_end].weather = NONE, NONE
    gather_hikers(state, parts)


@compiled
def gather_hikers(state: State, parts: Parts) -> None:
    state.hikers_out = state.seats * parts.rules.hikers
    state.trail[TRAILHEAD].hikers = state.hikers_out
    for seat in range(state.seats):
        player = state.players[seat]
        player.hikers_out, player.campfire = parts.rules.hikers, True
        for hiker in range(parts.rules.hikers):
            player.hikers[hiker] = TRAILHEAD
        muster(state, parts, player)
    state.map, state.tents = TrailMap(), 0
    map_trail(state, parts, state.map)


@compiled
def start_season(state: State, parts: Parts) -> None:
    state.season_card = draw(state.season_deck)
    season = season_now(state, parts)
    if state.keeps_history:
        state.history.seasons[state.season] = state.season_card
    state.season += 1
    if season.climate == Climate.PARK_TOKEN:
        for slot in range(parts.rules.parks_shown):
            if state.parks_shown[slot] != NONE:
                state.park_tokens[slot] = take_from_supply(state.bank, season.token, season.amount)
    for place in range(parts.rules.first_weather_site, state.trail_end if season.weather_length > 0 else 0):
        token = season.weather[(place - parts.rules.first_weather_site) % season.weather_length]
        if take_from_supply(state.bank, token, 1) > 0:
            state.trail[place].weather = token
    for place in range(1, state.trail_end):
        state.tents |= has(parts.tents, state.trail_end - place) * only(place)
    for tile in range(parts.tiles_in_play):
        state.campers[tile] = 0
    state.first_claimed, state.buyers = False, 0
    state.mover, state.step, state.ask = state.first, Step.HIKE, Ask.HIKE


@compiled
def offer_last_photo(state: State, parts: Parts) -> None:
    photo = Action()
    photo.effect, photo.pay, photo.pay_count, photo.optional = Effect.PHOTO, Token.ANY, parts.rules.camera_price, True
    state.mover, state.step = state.camera, Step.SEASON_END
    queue_action(state, photo)


@compiled
def end_season(state: State, parts: Parts) -> None:
    return_leftovers(state, parts)
    if state.keeps_history and state.season == (parts.rules.seasons + 1) // 2:
        for seat in range(state.seats):
            state.history.halfway_scores[seat] = total_score(state, parts, seat)
    if state.season == parts.rules.seasons:
        state.mover, state.ask = OVER, Ask.GAME_OVER
    else:
        state.checkpoints += 1
        lay_trail(state, parts)
        start_season(state, parts)


@compiled
def return_leftovers(state: State, parts: Parts) -> None:
    supply = state.bank.supply
    for seat in range(state.seats):
        supply[Token.WATER] += empty_canteens(state.players[seat])
    for slot in range(parts.rules.parks_shown):
        supply[season_now(state, parts).token] += state.park_tokens[slot]
        state.park_tokens[slot] = 0
    for place in range(1, state.trail_end):
        if state.trail[place].weather != NONE:
            supply[state.trail[place].weather] += 1
            state.trail[place].weather = NONE
