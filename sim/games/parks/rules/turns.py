"""The steps of a turn after the hike, and passing the turn on."""

from sim.core.compiler import compiled
from sim.games.parks.model.history import note_turn
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, State, Step, mover_of, site_at
from sim.games.parks.model.tasks import queue_action
from sim.games.parks.model.usage import note_place_used
from sim.games.parks.model.vocabulary import NONE, GearEffect, Token
from sim.games.parks.rules.gear import has_gear_for, next_site_gear
from sim.games.parks.rules.seasons import offer_last_photo
from sim.games.parks.rules.tokens import count_tokens, gain_or_queue


@compiled
def offer_fills(state: State) -> None:
    """Ask for a fill if the mover has fresh water and an empty canteen. Otherwise go on to the next step."""
    if min(state.supply.fresh_water, mover_of(state).empty_canteens.count) > 0:
        state.ask = Decision.FILL
    else:
        state.step += 1


@compiled
def start_site_action(state: State, tables: PackedTables) -> None:
    """Do the site's action, or first ask whether gear replaces it."""
    site, action = state.trail[state.place].site, site_at(state, tables, state.place)
    state.step = Step.BOTTLES
    note_place_used(state, tables, site)
    if (
        has_gear_for(state, state.place)
        and next_site_gear(mover_of(state), tables, site, GearEffect.SITE_SWAP, NONE) != NONE
    ):
        state.ask, state.action = Decision.SITE_SWAP, action
    else:
        gain_or_queue(state, tables, action)


@compiled
def offer_site_gear(state: State, tables: PackedTables) -> None:
    """Offer the next Water Bottle, or the next Lens, that names the site."""
    if not has_gear_for(state, state.place):
        state.step, state.last_site_gear = Step.LATE_FILLS, NONE
        return
    player, effect = mover_of(state), GearEffect.SITE_FILL if state.step == Step.BOTTLES else GearEffect.SITE_PHOTO
    card = next_site_gear(player, tables, state.trail[state.place].site, effect, state.last_site_gear)
    state.last_site_gear = card
    if card == NONE:
        state.step += 1
    elif effect == GearEffect.SITE_PHOTO:
        queue_action(state, tables.gear[card].action)
    elif player.empty_canteens.count > 0 and state.supply.tokens[Token.WATER] > 0:
        state.ask = Decision.BOTTLE


@compiled
def end_turn(state: State, tables: PackedTables) -> None:
    """Have the mover discard down to the limit. Then pass the turn on, or end the season if no hiker is out."""
    if count_tokens(mover_of(state).tokens) > tables.rules.token_limit:
        state.ask = Decision.DISCARD
        return
    note_turn(state)
    state.supply.fresh_water, state.supply.bonus_paid, state.has_visited, state.buys_no_gear = 0, False, False, False
    if state.hikers_out == 0:
        offer_last_photo(state, tables)
        return
    state.step, state.ask = Step.HIKE, Decision.HIKE
    pass_turn(state)
    while mover_of(state).hikers_out == 0:
        pass_turn(state)


@compiled
def pass_turn(state: State) -> None:
    state.mover = state.mover + 1 if state.mover + 1 < state.seats else 0
