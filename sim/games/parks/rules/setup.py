"""Setting the table, and the choice of Year cards."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import Deck, draw, gather, shuffle
from sim.core.datatypes.events import report_end, report_start
from sim.core.datatypes.streams import start_stream
from sim.games.parks.model.events import Event
from sim.games.parks.model.packed_tables import NO_SEASON, PackedTables
from sim.games.parks.model.state import Decision, State, clear_state, mover_of
from sim.games.parks.model.vocabulary import NONE, TOKEN_KINDS, HowAcquired, StreamPurpose
from sim.games.parks.rules.canteens import draw_canteen
from sim.games.parks.rules.gear import show_gear
from sim.games.parks.rules.seasons import lay_trail, lay_trail_ends, start_season
from sim.games.parks.rules.tokens import take_from_supply
from sim.games.parks.rules.visits import show_park
from sim.games.parks.rules.years import draw_years


@compiled
def lay_table(state: State, tables: PackedTables, seed: int, deal: int) -> None:
    """Shuffle, deal and hand out everything that a game starts with."""
    report_start(Event.SETUP)
    clear_state(state, tables)
    state.season_card, state.last_site_gear, state.camera = NO_SEASON, NONE, state.seats - 1
    state.supply.tokens, state.photos_left = tables.supply, tables.rules.supply_photos

    shuffle(state.park_deck, tables.park_count, seed, deal, StreamPurpose.PARKS)
    shuffle(state.gear_pile.deck, tables.gear_count, seed, deal, StreamPurpose.GEAR)
    shuffle(state.canteen_deck, tables.canteen_count, seed, deal, StreamPurpose.CANTEENS)
    shuffle(state.year_pile.deck, tables.year_count, seed, deal, StreamPurpose.YEARS)
    shuffle(state.season_deck, tables.season_count, seed, deal, StreamPurpose.SEASONS)
    shuffle(state.site_deck, tables.advanced_count, seed, deal, StreamPurpose.ADVANCED_SITES)
    start_stream(state.trail_stream, seed, deal, StreamPurpose.TRAILS)
    for slot in range(tables.rules.parks_shown):
        show_park(state, slot)
    for slot in range(tables.rules.gear_shown):
        show_gear(state, tables, slot)
    for seat in range(state.seats):
        state.mover = seat
        equip(state, tables)
    if tables.rules.years_before_trail:
        lay_trail_ends(state, tables)
    else:
        lay_trail(state, tables)
    tiles = Deck()
    start_stream(tiles.stream, seed, deal, StreamPurpose.CAMPSITES)
    deal_campsites(state, tables, tiles)
    report_end(Event.SETUP)


@compiled
def deal_campsites(state: State, tables: PackedTables, tiles: Deck) -> None:
    """Put the fixed campsite tiles in play, and draw the others."""
    gather(tiles, tables.tile_count - tables.fixed_tiles)
    for tile in range(tables.tiles_in_play):
        state.tiles[tile] = tile if tile < tables.fixed_tiles else tables.fixed_tiles + draw(tiles)


@compiled
def equip(state: State, tables: PackedTables) -> None:
    """Give the mover its starting tokens, canteens and Year cards."""
    for token in range(TOKEN_KINDS):
        mover_of(state).tokens[token] = take_from_supply(state.supply, token, tables.start_tokens[token])
    for _ in range(tables.rules.start_canteens):
        draw_canteen(state, tables, HowAcquired.DEALT)
    draw_years(state, tables.rules.years_dealt, HowAcquired.DEALT)


@compiled
def choose_years(state: State, tables: PackedTables) -> None:
    """Ask the next player to keep a Year card. After the last, start the first season."""
    for seat in range(state.seats):
        if state.players[seat].years.count > 1:
            state.mover, state.ask = seat, Decision.KEEP_YEAR
            return
    hand_out_extras(state, tables)
    if tables.rules.years_before_trail:
        lay_trail(state, tables)
    start_season(state, tables)


@compiled
def hand_out_extras(state: State, tables: PackedTables) -> None:
    """Give each player the extras for their place in the starting order. Tokens come from the supply, or go to it."""
    report_start(Event.SEAT_EXTRAS)
    for turn in range(state.seats):
        player, extras = state.players[(state.first + turn) % state.seats], tables.seat_extras[turn]
        for token in range(TOKEN_KINDS):
            player.tokens[token] += extras.tokens[token]
            state.supply.tokens[token] -= extras.tokens[token]
        player.seat_points = extras.points
    report_end(Event.SEAT_EXTRAS)
