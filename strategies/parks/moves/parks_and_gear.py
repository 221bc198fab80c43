"""Values visiting a park, reserving one and buying gear, wherever that is done."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32x8, reduce_max, reduce_sum
from sim.games.parks.model.moves import TOP_CARD
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import State, mover_of, season_now
from sim.games.parks.model.vocabulary import NONE, Effect, Token
from sim.games.parks.rules.prices import earns_gear_bonus, gear_price, park_discounts, park_price
from sim.games.parks.rules.visits import slot_of_park
from strategies.parks.lookups import Lookups
from strategies.parks.values.cards import gear_worth, worth_beside_icons
from strategies.parks.values.outlook import Outlook
from strategies.parks.values.paying import left_after_any_icons, left_after_icons
from strategies.parks.values.tokens import gain_worth, holding_saving, loss_worth, plan_after, spare_worth
from strategies.parks.values.years import icons_gain, last_chance_gain


@compiled
def visit_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int) -> float:
    """Return a park's worth, less that of its tokens and what the plan loses without them."""
    player, park, slot = mover_of(state), tables.parks[card], slot_of_park(state, tables, card)
    held = outlook.held + F32x8.one_hot(season_now(state, tables).token) * (
        state.park_tokens[max(0, slot)] * (slot != NONE)
    )
    left = left_after_icons(held, park_price(park, park_discounts(state, tables)), player.gear_totals.substitutes)
    left = left_after_any_icons(outlook, left, park.any_icons, tables.rules.wildlife_covers)
    gain = worth_beside_icons(state, tables, lookups, outlook, card) + icons_gain(outlook.rates, park)
    gain += last_chance_gain(player, tables, outlook, park)
    gain += reduce_sum(spare_worth(lookups, outlook, left) - spare_worth(lookups, outlook, outlook.held))
    gain += holding_saving(tables, outlook, int(reduce_sum(left)) - outlook.total)
    gain += plan_after(player.gear_totals, lookups, outlook, left, card) - outlook.planned
    return gain + lookups.weights.face_up_visit * (slot != NONE)


@compiled
def purchase_gain(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, effect: int
) -> float:
    """Return the gain from buying a gear card, or minus infinity if the mover cannot pay."""
    held, with_bonus = mover_of(state).tokens, earns_gear_bonus(state, tables, effect)
    price = gear_price(state, tables, card, with_bonus)
    price -= min(tables.bonus_sun, state.supply.tokens[Token.SUN]) if with_bonus else 0
    sun = min(price, held[Token.SUN])
    if price - sun > held[Token.WILDLIFE]:
        return -math.inf
    cost = loss_worth(outlook, Token.SUN, sun) + loss_worth(outlook, Token.WILDLIFE, price - sun)
    cost -= gain_worth(outlook, Token.SUN, -price) + holding_saving(tables, outlook, -price)
    return gear_worth(state, tables, lookups, outlook, card, False) - cost - lookups.weights.gear_threshold


@compiled
def first_player_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, effect: int) -> float:
    if effect != Effect.TRAIL_END or state.first_claimed:
        return 0.0
    return float(tables.rules.first_player_points) if outlook.time.seasons_after == 0 else lookups.weights.first_player


@compiled
def reservation_gains(lookups: Lookups, outlook: Outlook) -> F32x8:
    """Return the gain from reserving each target that lies face up."""
    targets, w = outlook.targets, lookups.weights
    saved = outlook.next_weight * targets.chance * (1 - targets.safety)
    gain = targets.surplus * (w.reserve * outlook.time.visits_per_reserved + w.reserve_safety * saved)
    return gain * (targets.safety < 1)


@compiled
def reserve_gain(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, effect: int
) -> float:
    gain = first_player_gain(state, tables, lookups, outlook, effect)
    if card == TOP_CARD:
        return gain + lookups.weights.blind_reserve * outlook.time.visits_per_reserved
    slot = slot_of_park(state, tables, card)
    if state.park_tokens[slot] > 0:
        gain += gain_worth(outlook, season_now(state, tables).token, state.park_tokens[slot])
    return gain + reservation_gains(lookups, outlook)[slot]


@compiled
def best_reservation(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, effect: int) -> float:
    best = max(
        lookups.weights.blind_reserve * outlook.time.visits_per_reserved,
        reduce_max(reservation_gains(lookups, outlook)),
    )
    return best + first_player_gain(state, tables, lookups, outlook, effect)


@compiled
def best_purchase(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, effect: int) -> float:
    best = -math.inf
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            best = max(best, purchase_gain(state, tables, lookups, outlook, state.gear_shown[slot], effect))
    return best


@compiled
def lookout_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    if outlook.ready > 0:
        return lookups.weights.lookout_visit * outlook.ready + lookups.weights.lookout_ready
    reservation = best_reservation(state, tables, lookups, outlook, Effect.PARK_OR_GEAR)
    return lookups.weights.lookout + max(
        reservation, best_purchase(state, tables, lookups, outlook, Effect.PARK_OR_GEAR)
    )
