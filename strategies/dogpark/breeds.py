"""What one more or one fewer dog of each breed is worth: awards, Objectives, Forecasts and other dogs' abilities."""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.records import I32, Array, Real, Record
from sim.games.dogpark.kennel import count_breeds, largest_pack
from sim.games.dogpark.limits import MAX_BREEDS
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, State, Step, Walker, dog_in, forecast_now, is_solo
from sim.games.dogpark.words import Counts, Requirement
from strategies.dogpark.goals import Goal, aim, worth_of_change, worth_of_one
from strategies.dogpark.mind import LEADS, WIDEST_LEAD, Mind
from strategies.dogpark.outlook import Outlook

ByBreed = Annotated[Array[Real], MAX_BREEDS]


class Prospects(Record):
    """The chance of each award with two dogs fewer, one fewer, as things stand, and with one more."""

    two_fewer: ByBreed
    one_fewer: ByBreed
    now: ByBreed
    one_more: ByBreed


class BreedWorth(Record):
    of_gaining: ByBreed
    of_losing: ByBreed
    on_arrival: ByBreed
    """Paid by this round's Forecast as the dog enters the Kennel."""
    in_awards: ByBreed
    """What a rival's getting one would cost."""
    chances: ByBreed
    """Of each award, as things stand."""
    by_forecasts: ByBreed
    breeds: I32
    awards: Goal
    outright: Goal
    pack: Goal
    variety: Goal


@compiled
def weigh_breeds(state: State, parts: Parts, mind: Mind, outlook: Outlook, card: int, worth: BreedWorth) -> None:
    """For the mover, holding the Objective `card` or NONE."""
    player = state.walkers[state.mover]
    prospects = Prospects()
    for breed in range(parts.breed_count):
        weigh_prospects(state, parts, mind, outlook, breed, prospects)
    worth.breeds = count_breeds(player, parts)
    aim_breeds(state, parts, mind, outlook, card, prospects, worth)
    per_award, per_outright = worth_of_one(worth.awards), worth_of_one(worth.outright)
    award = mind.weights.award * max(
        0.0, 1 + mind.weights.late_award * (state.round + 1 - parts.rules.rounds) / parts.rules.rounds
    )
    denial = 0.0 if is_solo(state) else mind.weights.denial
    for breed in range(parts.breed_count):
        points = award * parts.award_points[state.award_rank[breed]]
        # To win outright is to win with a dog to spare.
        to_win, to_lead = points + per_award, denial * points + per_outright
        last_dog = prospects.now[breed] - prospects.one_fewer[breed]
        worth.of_gaining[breed] = to_win * (prospects.one_more[breed] - prospects.now[breed]) + to_lead * last_dog
        worth.of_losing[breed] = to_win * last_dog + to_lead * (prospects.one_fewer[breed] - prospects.two_fewer[breed])
        worth.in_awards[breed] = worth.of_losing[breed]
        worth.chances[breed] = prospects.now[breed]
    add_kennel(player, parts, mind, worth)
    add_forecasts(state, parts, mind, worth)


@compiled
def weigh_prospects(state: State, parts: Parts, mind: Mind, outlook: Outlook, breed: int, prospects: Prospects) -> None:
    dogs = state.walkers[state.mover].breeds[breed]
    odds = mind.award_odds[outlook.recruits]
    two_fewer, one_fewer, now, one_more = 1.0, 1.0, 1.0, 1.0
    for seat in range(parts.walkers):
        if seat != state.mover:
            by_lead = odds.against_player if seat < state.seats else odds.against_auto_walker[state.award_rank[breed]]
            lead = max(2, min(dogs - state.walkers[seat].breeds[breed] + WIDEST_LEAD, LEADS - 2))
            two_fewer *= by_lead[lead - 2]
            one_fewer *= by_lead[lead - 1]
            now *= by_lead[lead]
            one_more *= by_lead[lead + 1]
    # An award takes at least one dog. Each factor is 1 if there is one, and otherwise the chance of getting one.
    prospects.two_fewer[breed] = two_fewer * max(1.0 * (dogs > 2), odds.of_a_first_dog)
    prospects.one_fewer[breed] = one_fewer * max(1.0 * (dogs > 1), odds.of_a_first_dog)
    prospects.now[breed] = now * max(1.0 * (dogs > 0), odds.of_a_first_dog)
    prospects.one_more[breed] = one_more


@compiled
def aim_breeds(
    state: State, parts: Parts, mind: Mind, outlook: Outlook, card: int, prospects: Prospects, worth: BreedWorth
) -> None:
    weights = mind.weights
    awards = outright = weights.race_hope * outlook.walks
    open_races, open_leads = 0.0, 0.0
    for breed in range(parts.breed_count):
        awards += prospects.now[breed]
        outright += prospects.one_fewer[breed]
        open_races += prospects.now[breed] * (1 - prospects.now[breed])
        open_leads += prospects.one_fewer[breed] * (1 - prospects.one_fewer[breed])
    spread = weights.goal_doubt + weights.recruit_doubt * (outlook.recruits + 1)
    award_spread = math.sqrt(spread * spread + weights.race_doubt * open_races)
    if is_solo(state):
        needs = parts.solo_objectives[state.solo_objective].needs
        aim(worth.awards, weights.solo_stake, awards, needs[Requirement.AWARDS], award_spread)
        spread = math.sqrt(spread * spread + weights.race_doubt * open_leads)
        aim(worth.outright, weights.solo_outright_stake, outright, needs[Requirement.OUTRIGHT], spread)
    elif card != NONE:
        objective = parts.objectives[card]
        stake = weights.objective * objective.points
        if objective.counts == Counts.AWARDS:
            aim(worth.awards, stake, awards, objective.need, award_spread)
        elif objective.counts == Counts.SAME_BREED:
            expected = max(1, largest_pack(state.walkers[state.mover], parts)) + weights.pack_focus * outlook.recruits
            aim(worth.pack, stake, expected, objective.need, spread)
        elif objective.counts == Counts.BREEDS:
            aim(worth.variety, stake, expected_breeds(parts, mind, outlook, worth.breeds), objective.need, spread)


@compiled
def expected_breeds(parts: Parts, mind: Mind, outlook: Outlook, breeds: int) -> float:
    return min(breeds + mind.weights.variety_growth * outlook.recruits, parts.breed_count)


@compiled
def add_kennel(player: Walker, parts: Parts, mind: Mind, worth: BreedWorth) -> None:
    """The dogs and Objectives that count the Kennel's breeds."""
    per_breed = 0
    for slot in range(player.dog_count):
        breed, traits = dog_in(player, parts, slot).breed, mind.traits[player.dogs[slot]]
        worth.of_gaining[breed] += traits.per_own_breed
        worth.of_losing[breed] += traits.per_own_breed
        per_breed += traits.per_breed
    new_breed = per_breed + worth_of_change(worth.variety, 1.0)
    lost_breed = per_breed - worth_of_change(worth.variety, -1.0)
    most = largest_pack(player, parts) if worth.pack.stake > 0 else NONE
    larger_pack, smaller_pack = worth_of_change(worth.pack, 1.0), -worth_of_change(worth.pack, -1.0)
    for breed in range(parts.breed_count):
        dogs = player.breeds[breed]
        worth.of_gaining[breed] += (dogs == 0) * new_breed + (dogs == most) * larger_pack
        worth.of_losing[breed] += (dogs == 1) * lost_breed + (dogs == most) * smaller_pack


@compiled
def add_forecasts(state: State, parts: Parts, mind: Mind, worth: BreedWorth) -> None:
    worth.on_arrival[forecast_now(state, parts).breed] = mind.favours[state.forecasts[state.round]].on_arrival
    for round_ in range(state.round, parts.rules.rounds):
        breed, favour = parts.forecasts[state.forecasts[round_]].breed, mind.favours[state.forecasts[round_]]
        selection_to_come = (round_ > state.round) | (state.step < Step.SELECTION)
        per_dog = favour.at_home_time + selection_to_come * favour.at_selection
        worth.of_gaining[breed] += per_dog
        worth.of_losing[breed] += per_dog
        worth.by_forecasts[breed] += per_dog
