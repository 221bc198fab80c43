"""Laying a trail, and the start and end of a season."""

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.deck import draw
from sim.core.datatypes.events import report, report_end, report_start
from sim.core.datatypes.streams import below
from sim.games.parks.model.events import Event
from sim.games.parks.model.history import note_season, note_season_score
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import TRAILHEAD, Decision, State, Step, TrailMap, season_now
from sim.games.parks.model.tasks import queue_action
from sim.games.parks.model.trail_map import map_trail, update_hiker_places
from sim.games.parks.model.usage import note_places_laid
from sim.games.parks.model.vocabulary import NONE, Effect, SeasonEffect, Token
from sim.games.parks.rules.canteens import empty_canteens
from sim.games.parks.rules.scoring import total_score
from sim.games.parks.rules.tokens import take_from_supply


@compiled
def lay_trail(state: State, tables: PackedTables) -> None:
    """Add the season's advanced site, shuffle all the sites, and stand the hikers on the trailhead."""
    report_start(Event.TRAIL_LAID)
    for _ in range(min(tables.rules.new_sites, state.site_deck.left)):
        state.advanced_sites[state.advanced_count] = tables.advanced_sites[draw(state.site_deck)]
        state.advanced_count += 1
    state.trail_end = tables.basic_count + state.advanced_count + 1
    for place in range(state.trail_end + 1):
        space = state.trail[place]
        space.weather, space.hikers = NONE, 0
    for tile in range(state.trail_end - 1):
        site = (
            tables.basic_sites[tile] if tile < tables.basic_count else state.advanced_sites[tile - tables.basic_count]
        )
        place = 1 + below(state.trail_stream, tile + 1)
        state.trail[tile + 1].site = state.trail[place].site
        state.trail[place].site = site
    gather_hikers(state, tables)
    report_end(Event.TRAIL_LAID)


@compiled
def lay_trail_ends(state: State, tables: PackedTables) -> None:
    """Lay a trail with no sites, on whose trailhead the hikers wait until the first real one is laid."""
    state.trail_end = TRAILHEAD + 1
    state.trail[TRAILHEAD].weather, state.trail[state.trail_end].weather = NONE, NONE
    gather_hikers(state, tables)


@compiled
def gather_hikers(state: State, tables: PackedTables) -> None:
    """Stand every hiker on the trailhead, and light every campfire."""
    state.hikers_out = state.seats * tables.rules.hikers
    state.trail[TRAILHEAD].hikers = state.hikers_out
    for seat in range(state.seats):
        player = state.players[seat]
        player.hikers_out, player.campfire = tables.rules.hikers, True
        for hiker in range(tables.rules.hikers):
            player.hikers[hiker] = TRAILHEAD
        update_hiker_places(state, tables, player)
    state.map, state.tents = TrailMap(), 0
    map_trail(state, tables, state.map)


@compiled
def start_season(state: State, tables: PackedTables) -> None:
    """Turn up a Season card, put out its tokens, the weather and the tents, and start the first player's turn."""
    report_start(Event.SEASON_START)
    state.season_card = draw(state.season_deck)
    season = season_now(state, tables)
    note_season(state)
    state.season += 1
    note_places_laid(state, tables)
    if season.effect == SeasonEffect.PARK_TOKEN:
        for slot in range(tables.rules.parks_shown):
            if state.parks_shown[slot] != NONE:
                state.park_tokens[slot] = take_from_supply(state.supply, season.token, season.amount)
    for place in range(tables.rules.first_weather_site, state.trail_end if season.weather_length > 0 else 0):
        token = season.weather[(place - tables.rules.first_weather_site) % season.weather_length]
        if take_from_supply(state.supply, token, 1) > 0:
            state.trail[place].weather = token
    for place in range(1, state.trail_end):
        state.tents |= has(tables.tents, state.trail_end - place) * only(place)
    for tile in range(tables.tiles_in_play):
        state.campers[tile] = 0
    state.first_claimed, state.buyers = False, 0
    state.mover, state.step, state.ask = state.first, Step.HIKE, Decision.HIKE
    report_end(Event.SEASON_START)


@compiled
def offer_last_photo(state: State, tables: PackedTables) -> None:
    """Offer the holder of the camera a photo, as the season ends."""
    report(Event.SEASON_END)
    photo = Action()
    photo.effect, photo.pay, photo.pay_count, photo.optional = Effect.PHOTO, Token.ANY, tables.rules.camera_price, True
    state.mover, state.step = state.camera, Step.SEASON_END
    queue_action(state, photo)


@compiled
def end_season(state: State, tables: PackedTables) -> None:
    """Clear up, and start the next season or end the game."""
    return_leftovers(state, tables)
    if state.keeps_history:
        for seat in range(state.seats):
            note_season_score(state, seat, total_score(state, tables, seat))
    if state.season == tables.rules.seasons:
        state.mover, state.ask = OVER, Decision.GAME_OVER
    else:
        state.checkpoints += 1
        lay_trail(state, tables)
        start_season(state, tables)


@compiled
def return_leftovers(state: State, tables: PackedTables) -> None:
    """Return the water on canteens, the tokens on parks and the weather to the supply."""
    report_start(Event.CLEARING_UP)
    supply = state.supply.tokens
    for seat in range(state.seats):
        supply[Token.WATER] += empty_canteens(state.players[seat])
    for slot in range(tables.rules.parks_shown):
        supply[season_now(state, tables).token] += state.park_tokens[slot]
        state.park_tokens[slot] = 0
    for place in range(1, state.trail_end):
        if state.trail[place].weather != NONE:
            supply[state.trail[place].weather] += 1
            state.trail[place].weather = NONE
    report_end(Event.CLEARING_UP)
