"""What a visit, a reservation and a purchase gain, wherever they are made."""

import math

from sim.core.compiler import compiled
from sim.core.lanes import Lanes, lane, largest, total
from sim.games.parks.moves import TOP_CARD
from sim.games.parks.parts import Parts
from sim.games.parks.prices import earns_gear_bonus, gear_price, park_discounts, park_price
from sim.games.parks.state import State, mover_of, season_now
from sim.games.parks.visits import slot_of_park
from sim.games.parks.words import NONE, Effect, Token
from strategies.parks.cards import gear_worth, worth_beside_icons
from strategies.parks.goals import icons_gain, last_chance_gain
from strategies.parks.margins import gaining, losing, plan_after, relief, spare_worth
from strategies.parks.mind import Mind
from strategies.parks.outlook import Outlook
from strategies.parks.paying import settle_any_icons, settle_icons


@compiled
def visit_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, card: int) -> float:
    """The park, less its tokens and what the plan loses without them."""
    player, park, slot = mover_of(state), parts.parks[card], slot_of_park(state, parts, card)
    held = outlook.held + lane(season_now(state, parts).token) * (state.park_tokens[max(0, slot)] * (slot != NONE))
    left = settle_icons(held, park_price(park, park_discounts(state, parts)), player.kit.substitutes)
    left = settle_any_icons(outlook, left, park.any_icons, parts.rules.wildlife_covers)
    gain = worth_beside_icons(state, parts, mind, outlook, card) + icons_gain(outlook.rates, park)
    gain += last_chance_gain(player, parts, outlook, park)
    gain += total(spare_worth(mind, outlook, left) - spare_worth(mind, outlook, outlook.held))
    gain += relief(parts, outlook, int(total(left)) - outlook.total)
    gain += plan_after(player.kit, mind, outlook, left, card) - outlook.planned
    return gain + mind.weights.face_up_visit * (slot != NONE)


@compiled
def purchase_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, card: int, effect: int) -> float:
    """Minus infinity if the mover cannot pay."""
    held, with_bonus = mover_of(state).tokens, earns_gear_bonus(state, parts, effect)
    price = gear_price(state, parts, card, with_bonus)
    price -= min(parts.bonus_sun, state.bank.supply[Token.SUN]) if with_bonus else 0
    sun = min(price, held[Token.SUN])
    if price - sun > held[Token.WILDLIFE]:
        return -math.inf
    cost = losing(outlook, Token.SUN, sun) + losing(outlook, Token.WILDLIFE, price - sun)
    cost -= gaining(outlook, Token.SUN, -price) + relief(parts, outlook, -price)
    return gear_worth(state, parts, mind, outlook, card, False) - cost - mind.weights.gear_threshold


@compiled
def first_player_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, effect: int) -> float:
    if effect != Effect.TRAIL_END or state.first_claimed:
        return 0.0
    return float(parts.rules.first_player_points) if outlook.time.seasons_after == 0 else mind.weights.first_player


@compiled
def securing(mind: Mind, outlook: Outlook) -> Lanes:
    """The gain from reserving each target that lies face up."""
    targets, w = outlook.targets, mind.weights
    saved = outlook.next_weight * targets.chance * (1 - targets.safety)
    gain = targets.surplus * (w.reserve * outlook.time.visits_per_reserved + w.reserve_safety * saved)
    return gain * (targets.safety < 1)


@compiled
def reserve_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook, card: int, effect: int) -> float:
    gain = first_player_gain(state, parts, mind, outlook, effect)
    if card == TOP_CARD:
        return gain + mind.weights.blind_reserve * outlook.time.visits_per_reserved
    slot = slot_of_park(state, parts, card)
    if state.park_tokens[slot] > 0:
        gain += gaining(outlook, season_now(state, parts).token, state.park_tokens[slot])
    return gain + securing(mind, outlook)[slot]


@compiled
def best_reservation(state: State, parts: Parts, mind: Mind, outlook: Outlook, effect: int) -> float:
    best = max(mind.weights.blind_reserve * outlook.time.visits_per_reserved, largest(securing(mind, outlook)))
    return best + first_player_gain(state, parts, mind, outlook, effect)


@compiled
def best_purchase(state: State, parts: Parts, mind: Mind, outlook: Outlook, effect: int) -> float:
    best = -math.inf
    for slot in range(parts.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            best = max(best, purchase_gain(state, parts, mind, outlook, state.gear_shown[slot], effect))
    return best


@compiled
def lookout_gain(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    if outlook.ready > 0:
        return mind.weights.lookout_visit * outlook.ready + mind.weights.lookout_ready
    reservation = best_reservation(state, parts, mind, outlook, Effect.PARK_OR_GEAR)
    return mind.weights.lookout + max(reservation, best_purchase(state, parts, mind, outlook, Effect.PARK_OR_GEAR))
