"""Values a park, a gear card, a canteen, a photo and the camera, from their columns."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import F32x8, reduce_sum
from sim.core.datatypes.bits import has, without_lowest
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.packed_tables import Action, Gear, PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import Decision, State, mover_of
from sim.games.parks.model.vocabulary import NONE, Effect, GearEffect, Token
from strategies.parks.lookups import MOST_DISCOUNT, Lookups
from strategies.parks.values.outlook import Outlook
from strategies.parks.values.years import year_worth


@compiled
def photo_worth(state: State, tables: PackedTables, outlook: Outlook) -> float:
    return max(0.0, tables.rules.photo_points + outlook.rates.photo) if state.photos_left > 0 else 0.0


@compiled
def camera_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    if state.camera == state.mover:
        return 0.0
    lateness = 1 - state.hikers_out / (state.seats * tables.rules.hikers)
    return (lookups.weights.camera + lookups.weights.last_camera * lateness) * photo_worth(state, tables, outlook)


@compiled
def canteen_worth(state: State, lookups: Lookups, outlook: Outlook) -> float:
    """Return the worth of an unseen canteen."""
    player, w = mover_of(state), lookups.weights
    if state.canteen_deck.left == 0:
        return 0.0
    worth = w.canteen * (outlook.time.seasons_after + w.canteen_now * outlook.time.trail_left)
    for _ in range(player.empty_canteens.count + player.full_canteens.count):
        worth *= w.canteen_decay
    return worth


@compiled
def new_year_worth(state: State, tables: PackedTables, lookups: Lookups) -> float:
    """Return the worth of an unseen Year card, which may be a copy of one that the player holds."""
    if cards_in(state.year_pile) == 0:
        return 0.0
    return lookups.weights.new_year * lookups.typical_year * (1 - mover_of(state).years.count / tables.year_count)


@compiled
def gear_seasons(lookups: Lookups, outlook: Outlook) -> float:
    return max(0.0, outlook.time.seasons - lookups.weights.gear_wear)


@compiled
def unseen_gear_worth(lookups: Lookups, outlook: Outlook, per_season: float) -> float:
    return per_season * gear_seasons(lookups, outlook) + lookups.typical_gear_cost * outlook.rates.gear_cost


@compiled
def gear_worth(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, is_owned: bool
) -> float:
    """Return a gear card's worth over the rest of the game, with any instant that is still to come."""
    gear = tables.gear[card]
    worth = gear.cost * outlook.rates.gear_cost
    if gear.effect == GearEffect.PARK_DISCOUNT or gear.effect == GearEffect.SUBSTITUTE:
        worth += saving_per_visit(state, lookups, gear, is_owned) * outlook.time.visits
    else:
        worth += perk_per_season(state, tables, lookups, outlook, card, is_owned) * gear_seasons(lookups, outlook)
    if is_owned or gear.instant.effect == Effect.NOTHING:
        return worth
    return worth + instant_worth(state, tables, lookups, outlook, gear.instant)


@compiled
def saving_per_visit(state: State, lookups: Lookups, gear: Gear, is_owned: bool) -> float:
    gear_totals, w = mover_of(state).gear_totals, lookups.weights
    if gear.effect == GearEffect.SUBSTITUTE:
        icon, token = gear.instead_of, gear.action.pay
        if has(gear_totals.substitutes[icon], token) and not is_owned:
            return 0.0
        return w.substitute * lookups.demand[min(gear_totals.park_discount[icon], MOST_DISCOUNT)][icon]
    saving, icons = 0.0, gear.action.kinds
    while icons != 0:
        icon, icons = lowest_bit(icons), without_lowest(icons)
        without = gear_totals.park_discount[icon] - (gear.action.amounts[icon] if is_owned else 0)
        with_it = without + gear.action.amounts[icon]
        saved = lookups.demand[min(without, MOST_DISCOUNT)][icon] - lookups.demand[min(with_it, MOST_DISCOUNT)][icon]
        saving += saved * lookups.token_worth[icon]
    return w.park_discount * saving


@compiled
def perk_per_season(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, is_owned: bool
) -> float:
    gear, gear_totals = tables.gear[card], mover_of(state).gear_totals
    if gear.effect == GearEffect.SITE_PHOTO:
        return lookups.weights.site_photo * photo_worth(state, tables, outlook) * 2 / max(1, gear.action.pay_count)
    has_perk = (gear.effect == GearEffect.EXTRA_VISIT) & gear_totals.extra_visit | (
        gear.effect == GearEffect.REVISIT
    ) & gear_totals.revisit
    return lookups.perk_worth[card] if is_owned or not has_perk else 0.0


@compiled
def instant_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, instant: Action) -> float:
    """Return a rough worth for an instant, since it is needed long before the instant is used."""
    effect, w = instant.effect, lookups.weights
    if effect == Effect.GAIN:
        return w.instant_tokens * reduce_sum(F32x8.load(instant.amounts) * outlook.spare)
    if effect == Effect.PHOTO:
        is_named = instant.pay != Token.ANY and instant.pay != NONE
        price = instant.pay_count * outlook.spare[instant.pay if is_named else Token.SUN]
        return w.instant_photo * max(0.0, photo_worth(state, tables, outlook) - price)
    if effect == Effect.CANTEEN:
        return canteen_worth(state, lookups, outlook)
    if effect == Effect.CAMERA:
        return camera_worth(state, tables, lookups, outlook)
    if effect == Effect.YEAR:
        return new_year_worth(state, tables, lookups)
    if effect == Effect.GEAR:
        return unseen_gear_worth(lookups, outlook, w.fresh_gear)
    if effect == Effect.CAMP:
        return w.camp_instant if tables.tiles_in_play > 0 else 0.0
    return w.park_instant


@compiled
def worth_beside_icons(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int) -> float:
    """Return a park's worth, apart from what its icons add to Year cards."""
    park = tables.parks[card]
    worth = park.points + outlook.rates.park_worth[park.points]
    if park.instant.effect == Effect.NOTHING:
        return worth
    return worth + outlook.rates.instant + instant_worth(state, tables, lookups, outlook, park.instant)


@compiled
def own_year_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int) -> float:
    """Return a Year card's worth to the mover, which is 0 if the mover holds a copy."""
    player, other = mover_of(state), NONE
    for _ in range(player.years.count):
        other = next_card(player.years, other)
        if other != card and tables.years[other].row == tables.years[card].row and state.ask != Decision.KEEP_YEAR:
            return 0.0
    return year_worth(player, tables, lookups, outlook.time, card)


@compiled
def least_missed_card(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    """Return the worth of the player's poorest gear or Year card."""
    player, least, card = mover_of(state), math.inf, NONE
    for _ in range(player.gear.count):
        card = next_card(player.gear, card)
        least = min(least, gear_worth(state, tables, lookups, outlook, card, True))
    card = NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        least = min(least, own_year_worth(state, tables, lookups, outlook, card))
    return least


@compiled
def best_new_card(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    best = max(new_year_worth(state, tables, lookups), unseen_gear_worth(lookups, outlook, lookups.weights.blind_gear))
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            best = max(best, gear_worth(state, tables, lookups, outlook, state.gear_shown[slot], False))
    return best
