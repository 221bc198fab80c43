"""Setting the table, and the choice of Year cards."""

from enum import IntEnum

from sim.core.compiler import compiled
from sim.core.deck import Deck, draw, gather, shuffle
from sim.core.primitives import clear_bytes
from sim.core.streams import start_stream
from sim.games.parks.canteens import draw_canteen
from sim.games.parks.gear import show_gear
from sim.games.parks.parts import NO_SEASON, Parts
from sim.games.parks.seasons import lay_trail, lay_trail_ends, start_season
from sim.games.parks.state import PLAYER_BYTES, TABLE_BYTES, Ask, State, mover_of
from sim.games.parks.tokens import take_from_supply
from sim.games.parks.visits import show_park
from sim.games.parks.words import NONE, TOKEN_KINDS, How
from sim.games.parks.years import draw_years


class Purpose(IntEnum):
    """Each has its own random stream."""

    PARKS = 0
    GEAR = 1
    CANTEENS = 2
    YEARS = 3
    SEASONS = 4
    ADVANCED_SITES = 5
    TRAILS = 6
    CAMPSITES = 7


@compiled
def lay_table(state: State, parts: Parts, seed: int, deal: int) -> None:
    live_bytes = TABLE_BYTES + parts.players * PLAYER_BYTES
    clear_bytes(state, live_bytes)
    state.live_bytes, state.seats, state.keeps_history = live_bytes, parts.players, True
    state.history.count, state.history.shown_count = 0, 0
    state.season_card, state.last_site_gear, state.camera = NO_SEASON, NONE, state.seats - 1
    state.bank.supply, state.photos_left = parts.supply, parts.rules.supply_photos

    shuffle(state.park_deck, parts.park_count, seed, deal, Purpose.PARKS)
    shuffle(state.gear_pile.deck, parts.gear_count, seed, deal, Purpose.GEAR)
    shuffle(state.canteen_deck, parts.canteen_count, seed, deal, Purpose.CANTEENS)
    shuffle(state.year_pile.deck, parts.year_count, seed, deal, Purpose.YEARS)
    shuffle(state.season_deck, parts.season_count, seed, deal, Purpose.SEASONS)
    shuffle(state.site_deck, parts.advanced_count, seed, deal, Purpose.ADVANCED_SITES)
    start_stream(state.trail_stream, seed, deal, Purpose.TRAILS)
    for slot in range(parts.rules.parks_shown):
        show_park(state, slot)
    for slot in range(parts.rules.gear_shown):
        show_gear(state, parts, slot)
    for seat in range(state.seats):
        state.mover = seat
        equip(state, parts)
    if parts.rules.years_before_trail:
        lay_trail_ends(state, parts)
    else:
        lay_trail(state, parts)
    tiles = Deck()
    start_stream(tiles.stream, seed, deal, Purpose.CAMPSITES)
    deal_campsites(state, parts, tiles)


@compiled
def deal_campsites(state: State, parts: Parts, tiles: Deck) -> None:
    gather(tiles, parts.tile_count - parts.fixed_tiles)
    for tile in range(parts.tiles_in_play):
        state.tiles[tile] = tile if tile < parts.fixed_tiles else parts.fixed_tiles + draw(tiles)


@compiled
def equip(state: State, parts: Parts) -> None:
    for token in range(TOKEN_KINDS):
        mover_of(state).tokens[token] = take_from_supply(state.bank, token, parts.start_tokens[token])
    for _ in range(parts.rules.start_canteens):
        draw_canteen(state, parts, How.DEALT)
    draw_years(state, parts.rules.years_dealt, How.DEALT)


@compiled
def choose_years(state: State, parts: Parts) -> None:
    for seat in range(state.seats):
        if state.players[seat].years.count > 1:
            state.mover, state.ask = seat, Ask.KEEP_YEAR
            return
    if parts.rules.years_before_trail:
        lay_trail(state, parts)
    start_season(state, parts)
