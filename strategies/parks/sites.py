"""What stopping at a place on the trail is worth."""

import math

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.games.parks.gear import next_site_gear
from sim.games.parks.parts import Parts
from sim.games.parks.possible import campsite_on
from sim.games.parks.state import State, mover_of, site_at
from sim.games.parks.words import NONE, Effect, Perk, Token
from strategies.parks.actions import action_gain, fills_gain, photo_gain, tokens_gain
from strategies.parks.margins import losing, relief
from strategies.parks.mind import Mind
from strategies.parks.outlook import Outlook


@compiled
def site_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, place: int) -> float:
    """From the site's action, or from gear in its place."""
    player, site = mover_of(state), site_at(state, parts, place)
    if site.effect == Effect.COPY:
        return best_copy(state, parts, mind, outlook) - losing(outlook, site.pay, site.pay_count)
    gain = action_gain(state, parts, mind, outlook, site)
    card = next_site_gear(player, parts, state.trail[place].site, Perk.SITE_SWAP, NONE)
    while card != NONE:
        gain = max(gain, tokens_gain(state, parts, mind, outlook, parts.gear[card].action))
        card = next_site_gear(player, parts, state.trail[place].site, Perk.SITE_SWAP, card)
    return gain


@compiled
def best_copy(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    best = 0.0
    for place in range(1, state.trail_end):
        if state.trail[place].hikers > 0 and site_at(state, parts, place).effect != Effect.COPY:
            best = max(best, action_gain(state, parts, mind, outlook, site_at(state, parts, place)))
    return best


@compiled
def weather_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, place: int) -> float:
    token = state.trail[place].weather
    if token == NONE:
        return 0.0
    gain = outlook.more[token] + relief(parts, outlook, 1)
    return gain + fills_gain(outlook, 1 if token == Token.WATER else 0)


@compiled
def site_gear_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, place: int) -> float:
    """From a Water Bottle and a Lens."""
    player, site, gain = mover_of(state), state.trail[place].site, 0.0
    if not has(player.kit.sites, site):
        return gain
    if next_site_gear(player, parts, site, Perk.SITE_FILL, NONE) != NONE:
        gain += mind.weights.fill_now * outlook.best_canteens[0]
    lens = next_site_gear(player, parts, site, Perk.SITE_PHOTO, NONE)
    if lens != NONE:
        gain += max(0.0, photo_gain(state, parts, mind, outlook, parts.gear[lens].action))
    return gain


@compiled
def best_campsite(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    best = -math.inf
    for tile in range(parts.tiles_in_play):
        side = campsite_on(state, parts, tile)
        if side != NONE and state.campers[tile] < parts.campsites[side].capacity:
            best = max(best, action_gain(state, parts, mind, outlook, parts.campsites[side].action))
    return best
