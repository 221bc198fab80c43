"""Evaluates a seat at the start of a season, so that the search can stop its rollouts there."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import reduce_sum
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Player, State
from sim.games.parks.model.vocabulary import NONE, Effect, GearEffect
from sim.games.parks.rules.scoring import is_second_copy
from strategies.parks.lookups import Lookups
from strategies.parks.values.cards import gear_worth
from strategies.parks.values.outlook import Outlook
from strategies.parks.values.planning import compute_outlook, compute_time_left
from strategies.parks.values.tokens import spare_worth
from strategies.parks.values.years import year_worth


@compiled
def evaluate(state: State, tables: PackedTables, lookups: Lookups, seat: int) -> float:
    """Return the score that a seat is likely to end with. The seat becomes the mover."""
    state.mover = seat
    player, w, outlook = state.players[seat], lookups.weights, Outlook()
    compute_time_left(state, tables, lookups, outlook.time)
    compute_outlook(state, tables, lookups, outlook, outlook.time.visits > 0)
    score = float(player.park_totals.points + player.photos * tables.rules.photo_points + player.seat_points)
    score += w.judged_years * years_worth(player, tables, lookups, outlook)
    score += w.judged_spare * reduce_sum(spare_worth(lookups, outlook, outlook.held)) + w.judged_plan * outlook.planned
    score += w.judged_reserved * min(player.reserved.count, outlook.time.visits_now)
    score += w.judged_camera * (state.camera == seat) + w.judged_first * (state.first == seat)
    return score + canteens_worth(player, tables, lookups, outlook) + owned_gear_worth(state, tables, lookups, outlook)


@compiled
def years_worth(player: Player, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    worth, card = 0.0, NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        if not is_second_copy(player, tables, card):
            worth += year_worth(player, tables, lookups, outlook.time, card)
    return worth


@compiled
def canteens_worth(player: Player, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    worth, card = 0.0, NONE
    for _ in range(player.empty_canteens.count):
        card = next_card(player.empty_canteens, card)
        gains = tables.canteens[card].action.effect == Effect.GAIN
        worth += lookups.weights.judged_gain_canteen if gains else lookups.weights.judged_swap_canteen
    return worth * outlook.time.seasons


@compiled
def owned_gear_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    owned, w, worth, card = state.players[state.mover].gear, lookups.weights, 0.0, NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        gear = tables.gear[card]
        share = w.judged_gear
        if gear.effect == GearEffect.PARK_DISCOUNT:
            share = w.judged_discount
        elif gear.effect == GearEffect.EXTRA_VISIT:
            share = w.judged_extra_visit
        worth += share * (gear_worth(state, tables, lookups, outlook, card, True) - gear.cost * outlook.rates.gear_cost)
    return worth
