"""What a seat is likely to end with, judged at the start of a season. The search stops its rollouts there."""

from sim.core.compiler import compiled
from sim.core.lanes import total
from sim.games.parks.card_sets import next_card
from sim.games.parks.parts import Parts
from sim.games.parks.scoring import is_second_copy
from sim.games.parks.state import Player, State
from sim.games.parks.words import NONE, Effect, Perk
from strategies.parks.cards import gear_worth
from strategies.parks.goals import year_worth
from strategies.parks.margins import spare_worth
from strategies.parks.mind import Mind
from strategies.parks.outlook import Outlook, Time
from strategies.parks.planning import look_ahead, tell_time


@compiled
def appraise(state: State, parts: Parts, mind: Mind, seat: int) -> float:
    state.mover = seat
    player, w, time, outlook = state.players[seat], mind.weights, Time(), Outlook()
    tell_time(state, parts, mind, time)
    look_ahead(state, parts, mind, time, outlook, time.visits > 0)
    score = float(player.passport.points + player.photos * parts.rules.photo_points)
    score += w.judged_years * years_worth(player, parts, mind, outlook)
    score += w.judged_spare * total(spare_worth(mind, outlook, outlook.held)) + w.judged_plan * outlook.planned
    score += w.judged_reserved * min(player.reserved.count, outlook.time.visits_now)
    score += w.judged_camera * (state.camera == seat) + w.judged_first * (state.first == seat)
    return score + canteens_worth(player, parts, mind, outlook) + kit_worth(state, parts, mind, outlook)


@compiled
def years_worth(player: Player, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    worth, card = 0.0, NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        if not is_second_copy(player, parts, card):
            worth += year_worth(player, parts, mind, outlook.time, card)
    return worth


@compiled
def canteens_worth(player: Player, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    worth, card = 0.0, NONE
    for _ in range(player.empty_canteens.count):
        card = next_card(player.empty_canteens, card)
        gains = parts.canteens[card].action.effect == Effect.GAIN
        worth += mind.weights.judged_gain_canteen if gains else mind.weights.judged_swap_canteen
    return worth * outlook.time.seasons


@compiled
def kit_worth(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    owned, w, worth, card = state.players[state.mover].gear, mind.weights, 0.0, NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        gear = parts.gear[card]
        share = w.judged_gear
        if gear.perk == Perk.PARK_DISCOUNT:
            share = w.judged_discount
        elif gear.perk == Perk.EXTRA_VISIT:
            share = w.judged_extra_visit
        worth += share * (gear_worth(state, parts, mind, outlook, card, True) - gear.cost * outlook.rates.gear_cost)
    return worth
