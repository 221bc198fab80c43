"""Keeping the slow parts of a seat's outlook from one decision to the next.

Each part is kept with a copy of all that it was worked out from, and is used again only if that is still the same. So
a rating never depends on what was rated before. Whatever a part comes to read must be added to its basis here.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import same_bytes, view_as
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import State, mover_of
from strategies.parks.lookups import Lookups
from strategies.parks.values.outlook import Outlook, Time

FIELD_BITS = 8


@compiled
def kept_outlook(state: State, with_plan: bool) -> Outlook:
    """The mover's last. Only a state that keeps history is sure to have the room."""
    return view_as(state.notes[2 * state.mover + with_plan], Outlook)


@compiled
def joined(first: int, second: int) -> int:
    """Two numbers as one. The second is from 0 to 255."""
    return first << FIELD_BITS | second


@compiled
def stage_of(time: Time) -> int:
    """The worth of tokens follows the seasons, and in the last one the visits."""
    return joined(time.seasons_after, time.visits_now * (time.seasons_after == 0))


@compiled
def recalls_worths(state: State, lookups: Lookups, time: Time, outlook: Outlook) -> bool:
    """The rates and the worth of spare tokens, on which the other parts build."""
    player, basis = mover_of(state), outlook.basis
    same_cards = same_bytes(player.park_totals, basis.park_totals) & same_bytes(player.years, basis.years)
    same_mind = (basis.lookups == lookups.identity) & (basis.stage == stage_of(time))
    return same_mind & same_cards & same_bytes(player.gear_totals, basis.gear_totals)


@compiled
def keep_worths(state: State, lookups: Lookups, outlook: Outlook) -> None:
    player, basis = mover_of(state), outlook.basis
    basis.lookups, basis.stage = lookups.identity, stage_of(outlook.time)
    basis.park_totals, basis.years, basis.gear_totals = player.park_totals, player.years, player.gear_totals


@compiled
def market_of(state: State, being_paid: int) -> int:
    """Never 0."""
    left = 1 + (state.photos_left > 0) + 2 * (cards_in(state.year_pile) > 0)
    return joined(joined(being_paid, state.season_card), left)


@compiled
def moment_of(state: State) -> int:
    """All that a timely instant depends on besides."""
    trail = joined(joined(state.trail_end, state.hikers_out), mover_of(state).hiker_places.steps_left)
    return joined(trail, state.camera == state.mover)


@compiled
def recalls_targets(state: State, being_paid: int, outlook: Outlook) -> bool:
    basis = outlook.basis
    same_row = same_bytes(state.parks_shown, basis.parks_shown) & same_bytes(state.park_tokens, basis.park_tokens)
    same_parks = same_row & same_bytes(mover_of(state).reserved, basis.reserved)
    is_current = (not basis.is_timely) | (basis.moment == moment_of(state))
    return same_parks & is_current & (basis.market == market_of(state, being_paid))


@compiled
def keep_targets(state: State, being_paid: int, is_timely: bool, outlook: Outlook) -> None:
    basis = outlook.basis
    basis.parks_shown, basis.park_tokens = state.parks_shown, state.park_tokens
    basis.reserved, basis.market = mover_of(state).reserved, market_of(state, being_paid)
    basis.is_timely, basis.moment = is_timely, moment_of(state)


@compiled
def recalls_finds(state: State, places: int, second: int, outlook: Outlook) -> bool:
    """At these places, with a second hiker at that one."""
    basis = outlook.basis
    same_canteens = same_bytes(mover_of(state).empty_canteens, basis.canteens)
    return same_canteens & same_bytes(state.map.sites, basis.sites) & (basis.ahead == joined(places, second + 1))


@compiled
def keep_finds(state: State, places: int, second: int, outlook: Outlook) -> None:
    basis = outlook.basis
    basis.canteens, basis.sites = mover_of(state).empty_canteens, state.map.sites
    basis.ahead = joined(places, second + 1)


@compiled
def recalls_plan(state: State, outlook: Outlook) -> bool:
    """Given that all the other parts were kept."""
    basis = outlook.basis
    return same_bytes(mover_of(state).tokens, basis.tokens) & (basis.visits_now == outlook.time.visits_now)


@compiled
def keep_plan(state: State, outlook: Outlook) -> None:
    outlook.basis.tokens, outlook.basis.visits_now = mover_of(state).tokens, outlook.time.visits_now
