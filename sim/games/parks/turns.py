"""The steps of a turn after the hike, and passing the turn on."""

from sim.core.compiler import compiled
from sim.games.parks.gear import next_site_gear
from sim.games.parks.parts import Parts
from sim.games.parks.seasons import offer_last_photo
from sim.games.parks.state import Ask, State, Step, mover_of, site_at
from sim.games.parks.tasks import queue_action
from sim.games.parks.tokens import count_tokens
from sim.games.parks.words import NONE, Perk, Token


@compiled
def offer_fills(state: State) -> None:
    if state.bank.fresh_water > 0 and mover_of(state).empty_canteens.count > 0:
        state.ask = Ask.FILL
    else:
        state.step += 1


@compiled
def start_site_action(state: State, parts: Parts) -> None:
    state.step = Step.BOTTLES
    if next_site_gear(mover_of(state), parts, state.trail[state.place].site, Perk.SITE_SWAP, NONE) == NONE:
        queue_action(state, site_at(state, parts, state.place))
    else:
        state.action = site_at(state, parts, state.place)
        state.ask = Ask.SITE_SWAP


@compiled
def offer_site_gear(state: State, parts: Parts, perk: int) -> None:
    """Each Water Bottle, or each Lens, that names the site."""
    player = mover_of(state)
    card = next_site_gear(player, parts, state.trail[state.place].site, perk, state.last_site_gear)
    state.last_site_gear = card
    if card == NONE:
        state.step += 1
    elif perk == Perk.SITE_PHOTO:
        queue_action(state, parts.gear[card].action)
    elif player.empty_canteens.count > 0 and state.bank.supply[Token.WATER] > 0:
        state.ask = Ask.BOTTLE


@compiled
def end_turn(state: State, parts: Parts) -> None:
    if count_tokens(mover_of(state).tokens) > parts.rules.token_limit:
        state.ask = Ask.DISCARD
        return
    state.bank.fresh_water, state.bank.bonus_paid, state.has_visited, state.buys_no_gear = 0, False, False, False
    if state.hikers_out == 0:
        offer_last_photo(state, parts)
        return
    state.step, state.ask = Step.HIKE, Ask.HIKE
    pass_turn(state)
    while mover_of(state).hikers_out == 0:
        pass_turn(state)


@compiled
def pass_turn(state: State) -> None:
    state.mover = state.mover + 1 if state.mover + 1 < state.seats else 0
