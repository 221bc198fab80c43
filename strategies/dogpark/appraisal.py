"""What a seat is likely to end with, judged at the start of a round. The search can stop its rollouts there."""

from sim.core.compiler import compiled
from sim.core.scratch import unfilled
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import State, Walker, dog_in, is_solo
from sim.games.dogpark.words import RESOURCE_KINDS
from strategies.dogpark.breeds import BreedWorth
from strategies.dogpark.dogs import end_worth, weigh_own_breeds
from strategies.dogpark.goals import Goal, expected_points
from strategies.dogpark.mind import SPARES, Mind
from strategies.dogpark.outlook import Outlook, look_ahead, resource_worth
from strategies.dogpark.promise import promise
from strategies.dogpark.tokens import foresee_walks
from strategies.dogpark.walks import walking_worth


@compiled
def appraise(state: State, parts: Parts, mind: Mind, seat: int) -> float:
    state.mover = seat
    player, w, outlook, breeds = state.walkers[seat], mind.weights, Outlook(), unfilled(BreedWorth)
    look_ahead(state, parts, mind, outlook)
    foresee_walks(state, parts, mind, outlook)
    weigh_own_breeds(state, parts, mind, outlook, breeds)
    score = player.reputation + w.judged_first * (state.first == seat)
    score += w.judged_bidding * min(player.reputation, parts.rules.max_offer)
    for breed in range(parts.breed_count):
        score += w.judged_awards * breeds.chances[breed] * parts.award_points[state.award_rank[breed]]
        score += w.judged_forecasts * breeds.by_forecasts[breed] * player.breeds[breed]
    for kind in range(RESOURCE_KINDS):
        score += w.judged_held * player.resources[kind]
        for held in range(min(player.resources[kind], SPARES)):
            score += w.judged_resources * resource_worth(mind, outlook, kind, held)
    score += kennel_worth(player, parts, mind, outlook, breeds)
    if outlook.unusual != 0:
        score += w.judged_walks * promise(state, parts, mind, outlook, player)
    if is_solo(state):
        by_awards = chance_of(breeds.awards) * chance_of(breeds.outright)
        score += w.judged_solo_awards * by_awards + w.judged_solo_walked * chance_of(outlook.tokens)
        return score + w.judged_solo_win * by_awards * chance_of(outlook.tokens) * chance_of(outlook.savings)
    by_walks = expected_points(outlook.tokens) + expected_points(outlook.walked_dogs)
    by_breeds = expected_points(breeds.awards) + expected_points(breeds.pack) + expected_points(breeds.variety)
    return score + w.judged_walk_goals * by_walks + w.judged_breed_goals * by_breeds


@compiled
def kennel_worth(player: Walker, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth) -> float:
    w, worth = mind.weights, mind.weights.judged_unwalked * outlook.unwalked * outlook.penalty_later
    for slot in range(player.dog_count):
        card, tokens = player.dogs[slot], player.walked[slot]
        traits = mind.traits[card]
        worth += w.judged_end_scoring * end_worth(player, parts, mind, outlook, breeds, card, tokens, 1)
        worth += w.judged_packs * traits.per_own_breed * player.breeds[dog_in(player, parts, slot).breed]
        worth += w.judged_variety * traits.per_breed * breeds.breeds + w.judged_tokens * traits.per_token * tokens
        worth += w.judged_collectors * traits.collector_rate * traits.collector_room
        worth += w.judged_walks * walking_worth(player, parts, mind, outlook, card, tokens, 1)
    return worth


@compiled
def chance_of(goal: Goal) -> float:
    """1 if there is no such goal."""
    return goal.chance if goal.stake > 0 else 1.0
