"""Moving a hiker, and arriving."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.events import Event
from sim.games.parks.model.holdings import Holdings, copy_holdings, read_holdings
from sim.games.parks.model.moves import MoveKind, list_move, list_move_for_each
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import TRAILHEAD, Decision, State, Step, has_tent, mover_of, season_now, site_at
from sim.games.parks.model.tasks import queue_effect
from sim.games.parks.model.trail_map import move_hiker, sites_after, surely_usable_sites
from sim.games.parks.model.vocabulary import NONE, Effect
from sim.games.parks.rules.options import list_campsites
from sim.games.parks.rules.possible import can_camp, can_do, can_use_site, next_site_swap
from sim.games.parks.rules.tokens import receive


@compiled
def list_hikes(state: State, tables: PackedTables, moves: Moves) -> None:
    """List each hiker's moves: to a site ahead that it can use, or to the trail end.

    An occupied site takes a lit campfire.
    """
    player, listed = mover_of(state), only(state.trail_end)
    surely_open = surely_usable_sites(state, tables, player.hiker_places.places)
    taken = (not player.campfire) * state.map.occupied
    for hiker in range(tables.rules.hikers):
        start = player.hikers[hiker]
        if has(listed, start):
            continue
        listed |= only(start)
        if state.hikers_out > 1:  # the last hiker of all must go to the trail end
            stops = sites_after(state, start) & ~taken
            if stops & ~surely_open != 0:
                stops &= ~closed_sites(state, tables, start, stops & ~surely_open)
            list_move_for_each(moves, MoveKind.HIKE, start, stops)
            if player.gear_totals.revisit and can_revisit(state, tables, start):
                list_move(moves, MoveKind.REVISIT, start, 0)
        list_move(moves, MoveKind.HIKE, start, state.trail_end)


@compiled
def closed_sites(state: State, tables: PackedTables, start: int, places: int) -> int:
    """Return those of these places where a hiker from `start` could neither use the site nor camp."""
    holdings, closed = Holdings(), 0
    read_holdings(state, tables, holdings)
    holdings.vacated = start
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        if not can_use_with_weather(state, tables, holdings, place):
            closed |= 0 if has_tent(state, place) and can_camp(state, tables, holdings) else only(place)
    return closed


@compiled
def can_revisit(state: State, tables: PackedTables, place: int) -> bool:
    holdings = Holdings()
    read_holdings(state, tables, holdings)
    return mover_of(state).campfire and place != TRAILHEAD and can_use_site(state, tables, holdings, place)


@compiled
def can_use_with_weather(state: State, tables: PackedTables, holdings: Holdings, place: int) -> bool:
    if state.trail[place].weather == NONE:
        return can_use_site(state, tables, holdings, place)
    after = Holdings()
    copy_holdings(after, holdings)
    receive(after.held, after.supply, season_now(state, tables), state.trail[place].weather, 1)
    return can_use_site(state, tables, after, place)


@compiled
def hike(state: State, tables: PackedTables, start: int, place: int) -> None:
    """Move a hiker. Sharing a site puts out the campfire, and the trail end lights it again."""
    player, space = mover_of(state), state.trail[place]
    move_hiker(state, tables, player, start, place)
    state.place = place
    if place == state.trail_end:
        player.campfire = True
        player.hikers_out -= 1
        state.hikers_out -= 1
        state.step = Step.LATE_FILLS
        queue_effect(state, Effect.TRAIL_END, False)
        return
    player.campfire &= space.hikers == 1
    if has_tent(state, place):
        state.ask = Decision.CAMP_OR_SITE
    else:
        use_site(state, tables)


@compiled
def list_camp_or_site(state: State, tables: PackedTables, moves: Moves) -> None:
    holdings = Holdings()
    read_holdings(state, tables, holdings)
    if has(surely_usable_sites(state, tables, 0), state.place) or can_use_with_weather(
        state, tables, holdings, state.place
    ):
        list_move(moves, MoveKind.USE_SITE, 0, 0)
    list_campsites(state, tables, holdings, moves)


@compiled
def use_site(state: State, tables: PackedTables) -> None:
    """Take any weather token from the site, and go on to the fills that may come before its action."""
    report_start(Event.WEATHER)
    space = state.trail[state.place]
    if space.weather != NONE:
        receive(mover_of(state).tokens, state.supply, season_now(state, tables), space.weather, 1)
        space.weather = NONE
    report_end(Event.WEATHER)
    state.step = Step.EARLY_FILLS


@compiled
def take_tent(state: State) -> None:
    """Take the tent. The camper has neither the weather nor the site's action."""
    state.tents &= ~only(state.place)
    state.step = Step.BOTTLES


@compiled
def revisit(state: State, place: int) -> None:
    """Put out the campfire to use a hiker's site again."""
    mover_of(state).campfire = False
    state.place = place
    state.step = Step.ACTION


@compiled
def list_site_swaps(state: State, tables: PackedTables, moves: Moves) -> None:
    holdings, last_row = Holdings(), NONE
    read_holdings(state, tables, holdings)
    if can_do(state, tables, holdings, site_at(state, tables, state.place)):
        list_move(moves, MoveKind.GAIN, 0, 0)
    card = next_site_swap(state, tables, holdings, state.place, NONE)
    while card != NONE:
        if tables.gear[card].row != last_row:
            list_move(moves, MoveKind.SITE_SWAP, card, 0)
        last_row = tables.gear[card].row
        card = next_site_swap(state, tables, holdings, state.place, card)
