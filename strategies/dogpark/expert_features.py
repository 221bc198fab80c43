"""What the expert's network sees of Dog Park. Cards appear by their columns, and never by their ids.

Beside plain counts, it is given the heuristic's own estimates, so that it can value a card that it never saw.
"""

from enum import IntEnum
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit, record_in
from sim.core.compiler.vectors import F64x4, I32x16, equal, maximum, reduce_sum, store, to_bits, where
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.records import I32, Array, Real, Record
from sim.games.dogpark.model import counts
from sim.games.dogpark.model.limits import MAX_BREEDS, MAX_FIELD, MAX_KENNEL
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import EXIT, PLACES, Ability, PackedTables, Reward
from sim.games.dogpark.model.places import occupied_spaces
from sim.games.dogpark.model.state import NONE, Decision, State, Step, dog_in, forecast_now, is_solo, park_now
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Counts, Effect, Gain, Measure, Requirement, When
from sim.games.dogpark.rules.actions import leaving_bonus_at_stake, tokens_from_swap
from sim.games.dogpark.rules.scoring import objective_count
from sim.games.dogpark.rules.walking import lands_free
from strategies.dogpark.evaluation import KennelWorth, likely_score
from strategies.dogpark.lookups import Lookups, distances_now
from strategies.dogpark.moves.route import value_paths
from strategies.dogpark.moves.stops import Route, price_gains, stop_worth
from strategies.dogpark.rate import Workings
from strategies.dogpark.values.abilities import add_ability_values
from strategies.dogpark.values.breeds import BreedWorth
from strategies.dogpark.values.dogs import value_own_breeds, value_own_dog, worth_in_kennel, worth_of_gaining
from strategies.dogpark.values.goals import Goal
from strategies.dogpark.values.outlook import Outlook, compute_outlook
from strategies.dogpark.values.tokens import add_walk_outlook
from strategies.expert_inputs import (
    GAP_BANDS,
    Features,
    FeatureSet,
    Inputs,
    add,
    add3,
    add3_if,
    add_amount,
    add_count,
    gap_band,
)
from strategies.heuristic import Notes

LATER = 4
"""The rounds after this one, from 0."""
PHASES = 4
STAGES = LATER * PHASES
STEPS = 12
"""The steps from a place to the exit."""
AWARD = range(2, 9)
LEAD = range(-3, 4)
SPARE = range(-3, 7)
YIELDS = len(Gain) + Measure.NEVER_WALKED + 1
"""What an ability gives during play, and then what it counts at the end."""
GAINED, LOST, PLACED, ROLES = 0, 1, 2, 3
"""What a move does with a dog."""
POINTS_AT_THE_END, POINTS_PER_ROUND, SOLO_EXTRA = 37.0, 3.0, 20.0
"""These give the value a start near the truth, without which most of the hidden layer goes dead in early training."""
TURN_PRICE = 0.4
"""Paths are valued as if each stop cost this."""


class Walk(IntEnum):
    """The estimates that describe a movement."""

    STOP = 0
    ABILITIES = 1
    SWAP = 2
    PATH_BEYOND = 3
    BEST_NEXT = 4
    SECOND_NEXT = 5
    ADJACENT = 6
    TAKEN_BY_AUTO_WALKER = 7
    LEAVING_SWAP = 8


class OfPosition(FeatureSet):
    """The features of a position. Each comment names the counts; after a colon comes the amount, if it has one."""

    DECISION = len(Decision), LATER  # decision, rounds left
    TURN_ORDER = range(1, 5), 4, STAGES  # players, place in the turn order, stage
    LIKELY_GAIN = STAGES  # stage: the points that the heuristic expects
    REPUTATION = 9, STAGES  # Reputation, stage
    RIVALS_REPUTATION = 7, PHASES  # a rival's Reputation, phase
    FORECAST = 2 * len(Effect), 4, 2  # effect in this round or the next, dogs of its breed, whether Walking
    FORECAST_POINTS = STAGES  # stage: the points that Forecasts will pay
    HELD = RESOURCE_KINDS, 9, LATER  # resource, number held, Selections left
    SPARE_HELD = RESOURCE_KINDS, SPARE, LATER  # resource, number beyond needs, Selections left
    RESOURCE_WORTH = RESOURCE_KINDS  # resource: its worth
    COLLECTOR_ROOM = 3, range(-2, 9), LATER  # whether a treat or toy, room left on collectors, rounds left
    TOTAL_HELD = 16, 2 * LATER  # resources in all, half round
    CHEAP_WALKS = 5, 2 * LATER  # dogs that can be paid for without exchanges, half round
    UNWALKED = 6, STAGES  # dogs never walked, stage
    LEAD_SIZE = 5, STAGES  # dogs on the Lead, stage
    KENNEL_YIELD = YIELDS, 3, LATER  # a dog's yield, never walked or at home or on the Lead, rounds left
    KENNEL_COST = 5, 3, LATER  # a dog's cost, the same standing, Selections left
    KENNEL_WORTH = 3 * LATER  # rounds left: the worth of unwalked dogs, walked ones and unusual abilities
    LEAD_ABILITY = len(Gain), When.GAIN + 1  # what a dog on the Lead gives, its trigger
    AWARD_LEAD = AWARD, range(-3, 5), LATER  # an award's points, lead in its breed, rounds left
    AWARD_POINTS = STAGES  # stage: the expected points of awards
    BREEDS = 8, LATER  # breeds held, rounds left
    OBJECTIVE = 2 * len(Counts), range(-1, 8), 2 * LATER  # what it counts and its size, shortfall, half round
    GOAL_CHANCE = 6 * LATER  # goal and rounds left: the chance of meeting it
    SOLO_NEED = len(Requirement), 4  # requirement, its minimum
    SOLO_SHORT = len(Requirement), range(-2, 9), 2 * LATER  # requirement, shortfall, half round
    FIELD = 3 * PHASES  # phase: the worth of the best, second and mean dog
    BEST_SWAP = 2 * LATER  # half round: its gain
    STEPS_LEFT = STEPS, LATER  # steps to the exit, rounds left
    RACE = STEPS, STEPS  # steps to the exit, the slowest rival's
    RIVAL_AHEAD = range(-7, 8), 2  # steps by which a rival is ahead, whether an Auto Walker
    IN_PARK = 4, 8  # rivals in the Park, Leaving Bonuses taken
    AHEAD = Gain.SWAP + 1  # gain: how much of it lies ahead
    PATH_WORTH = LATER  # rounds left: the worth of the best path
    OWED = 3, 3  # Swaps owed, resources to pay or choose
    AUTO_WALKER_WANTS = 2 * PHASES, range(-2, 5), 2  # phase and which one, lead in that breed, whether rounds are left


class OfMove(FeatureSet):
    """The features of a move."""

    KIND = len(MoveKind), LATER  # kind of move, rounds left
    GAP = len(Decision), GAP_BANDS  # decision, how far below the best the heuristic rates it
    GAP_POINTS = len(MoveKind)  # kind of move: that gap
    DOG_WHEN = ROLES, len(When) + 7  # role, the dog's first trigger
    DOG_YIELD = ROLES, YIELDS, LATER  # role, yield, rounds left
    DOG_COST = ROLES, 6, LATER  # role, cost, rounds left
    DOG_COSTS = ROLES * RESOURCE_KINDS  # role and resource: the cost in it
    DOG_MISSING = ROLES, 5, 2 * LATER  # role, resources lacking for it, half round
    DOG_WALKED = ROLES, 4, LATER  # role, Walked tokens, rounds left
    DOG_WORTH = 3 * ROLES  # role: its worth, its breed's, and its breed's to a rival
    DOG_AWARD = ROLES, AWARD, LEAD  # role, its award's points, lead in its breed
    DOG_RACE = ROLES * LATER, LEAD, 4  # role and rounds left, lead, rivals who share the most
    DOG_PACK = ROLES, 5, 4  # role, dogs of its breed, its points for each
    DOG_FORECAST = 2 * ROLES, len(Effect)  # role and this round or the next, the effect that favours it
    DOG_COLLECTS = ROLES, range(-3, 8), LATER  # role, spare resources of its kind, rounds left
    DOG_TRIGGERS = ROLES, 6, 2  # role, spaces that trigger it, whether it gives a Swap
    OFFER = 6, 4, 4  # raise, rivals in the queue, rivals yet to Offer
    OFFER_LEAVES = 7, STAGES  # Reputation left, stage
    OFFER_BEHIND = 6, 6  # raise, the most that a contender could offer
    OFFER_CHANCE = 6  # raise: the chance of winning
    OFFER_EDGE = 2 * 6  # raise and whether contested: the dog's edge over a leftover
    OFFER_RIVAL = 2, LEAD, AWARD  # whether a contender is yet to Offer, its lead, the award's points
    OFFER_AUTO_WALKER = 3, 6  # which one wants the dog, raise
    GAIN = Gain.SWAP + 1, 3, LATER  # gain, amount, rounds left
    GAIN_SPARE = 2 * RESOURCE_KINDS, SPARE, LATER  # resource and whether paid, number beyond needs, Selections left
    GAIN_ROOM = 2, 3, range(-2, 7)  # whether paid, whether a treat or toy, room left on collectors
    GAIN_WORTH = 2  # whether paid: the resource's worth
    STRIDE = 6, STEPS  # steps taken, steps to the exit
    RACE = STEPS, STEPS  # steps to the exit, the slowest rival's
    SPARE_TURNS = range(-3, 5), 4, LATER  # turns to spare, rivals in the Park, rounds left
    RIVAL_AHEAD = range(-7, 8), 2, 2  # steps by which a rival is ahead, whether an Auto Walker, whether walking
    OCCUPIED = 3, 4  # whether it can be paid for or is free, the stop's worth
    WALK_WORTH = len(Walk)  # which estimate: its points
    NEXT_STOPS = 5, 2  # free spaces within reach, whether the exit is
    LEAVING = 4, 2, 4  # its Reputation, whether a Swap, rivals in the Park
    CUT_OFF = STEPS, LATER  # steps left to a last rival, rounds left
    LEAD_COUNT = 2, 5, LATER  # whether placing or setting out, dogs on the Lead, rounds left
    LEFT_AFTER = 12, LATER  # resources left, rounds left
    CAN_FOLLOW = 4, 4, 2  # dogs that could follow, those never walked, whether there is room
    SAME_BREED = 2, LATER  # whether a Swap keeps the breed, rounds left
    SWAP_GAIN = 2 * LATER  # rounds left: the worth of the dog replaced, and its breed's to a rival
    OBJECTIVE = len(Counts), 11, 3  # what it counts, how many, tokens on each
    OBJECTIVE_POINTS = 9, 4  # its points, rivals
    AUTO_WALKER_WANTS = 3 * 3, range(-2, 5), LATER  # role and which one, lead in that breed, rounds left
    SOLO_AWARDS = 2, LEAD, range(-1, 4)  # role, lead in the breed, outright awards lacking
    SOLO_RESERVE = 2 * RESOURCE_KINDS, range(-3, 3), LATER  # as for GAIN_SPARE, but beyond the goal alone


class Amounts(Record):
    of: Annotated[Array[I32], len(Gain)]


class Survey(Workings):
    """What the features of one decision share. It lies in the heuristic's notes."""

    breeds: BreedWorth
    dogs: KennelWorth
    later: I32
    phase: I32
    half_round: I32
    """Twice `later`, and 1 more until the Walking starts."""
    rivals_most: Annotated[Array[I32], MAX_BREEDS]
    leading_rivals: I32x16
    """These two are the most dogs of each breed that a rival has, and how many rivals have so many, if any."""
    gaining: Annotated[Array[Real], MAX_FIELD]
    keeping: Annotated[Array[Real], MAX_KENNEL]
    best_swap: Real
    outright_short: I32
    """How many more outright awards the Solo Objective needs."""
    route: Route
    stops: Annotated[Array[Real], PLACES]
    slowest: I32
    """The most steps that a rival in the Park has left."""


@compiled
def describe(state: State, tables: PackedTables, lookups: Lookups, notes: Notes, inputs: Inputs) -> None:
    """Add the features of the position and of each candidate move."""
    survey = record_in(Survey, notes)
    complete_workings(state, tables, lookups, survey, inputs.count > 0)
    take_survey(state, tables, lookups, survey)
    describe_position(state, tables, lookups, survey, inputs)
    for index in range(inputs.count):
        out, move = inputs.of_moves[index], inputs.moves[index]
        add(out, OfMove.KIND, kind_of(move), survey.later)
        add(out, OfMove.GAP, state.ask, gap_band(inputs, index))
        add_amount(out, OfMove.GAP_POINTS, kind_of(move), inputs.best_rating - inputs.ratings[index])
        if kind_of(move) == MoveKind.OFFER:
            describe_offer(state, tables, survey, move, out)
        describe_move(state, tables, lookups, survey, move, out)


@compiled
def complete_workings(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, are_current: bool) -> None:
    """Fill in the outlook and the breeds, using what the heuristic has done if that was for this decision."""
    outlook = survey.outlook
    if not are_current:
        survey.outlook = Outlook()
        compute_outlook(state, tables, lookups, outlook)
    if not are_current or state.ask == Decision.MOVEMENT:
        add_walk_outlook(state, tables, lookups, outlook)
    if not are_current and outlook.unusual != 0:
        add_ability_values(state, tables, lookups, outlook)
    if are_current and state.ask == Decision.OFFER:
        survey.breeds = survey.auction.breeds
    else:
        value_own_breeds(state, tables, lookups, outlook, survey.breeds)


@compiled
def take_survey(state: State, tables: PackedTables, lookups: Lookups, survey: Survey) -> None:
    outlook, player = survey.outlook, state.walkers[state.mover]
    most, leading = counts.most_among_rivals(state, tables, state.mover), I32x16.splat(0)
    for rival in range(tables.walkers - 1):
        leading += equal(I32x16.load(state.walkers[counts.seat_of_rival(state.mover, rival)].breeds), maximum(most, 1))
    store(survey.rivals_most, most)
    survey.leading_rivals = leading
    survey.later = min(tables.rules.rounds - 1 - state.round, LATER - 1)
    is_last_auction = state.auction + 1 >= tables.rules.auctions
    survey.phase = is_last_auction + (state.step >= Step.SELECTION_GAINS) + (state.step >= Step.WALKING)
    survey.half_round = 2 * survey.later + (state.step < Step.WALKING)

    best, least = -lookups.weights.swap_threshold - MAX_KENNEL, float(MAX_KENNEL)
    tokens = tokens_from_swap(state, tables, leaving_bonus_at_stake(state)) if state.step == Step.WALKING else 0
    for slot in range(tables.field_size):
        if state.field[slot] != NONE:
            worth = worth_of_gaining(state, tables, lookups, outlook, survey.breeds, state.field[slot], tokens)
            survey.gaining[slot], best = worth, max(best, worth)
    for slot in range(player.dog_count):
        own = survey.dogs.of[slot]
        value_own_dog(player, tables, lookups, outlook, survey.breeds, slot, own)
        survey.keeping[slot] = worth_in_kennel(state, tables, lookups, outlook, survey.breeds, slot, own)
        least = least if has(player.lead, slot) else min(least, survey.keeping[slot])
    survey.best_swap = max(0.0, best - least)
    if state.step == Step.WALKING:
        survey_park(state, tables, lookups, survey)


@compiled
def survey_park(state: State, tables: PackedTables, lookups: Lookups, survey: Survey) -> None:
    price_gains(state, tables, lookups, survey.outlook, survey.route, survey.best_swap)
    value_paths(state, tables, lookups, survey.route, TURN_PRICE)
    for space in range(tables.space_count):
        survey.stops[space] = stop_worth(tables, park_now(state, tables), survey.route, space)
    survey.slowest = 0
    for seat in range(tables.walkers):
        is_rival = (seat != state.mover) & has(state.in_park, seat)
        survey.slowest = max(survey.slowest, is_rival * distances_now(state, lookups).steps[state.walkers[seat].place])


# The position


@compiled
def describe_position(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, inputs: Inputs) -> None:
    out, player, stage = inputs.of_position, state.walkers[state.mover], survey.later * PHASES + survey.phase
    walks, banked = survey.outlook.walks, player.reputation + player.seat_points
    inputs.baseline = banked + POINTS_AT_THE_END + POINTS_PER_ROUND * walks + SOLO_EXTRA * is_solo(state)
    add(out, OfPosition.DECISION, state.ask, survey.later)
    if state.step == Step.OBJECTIVES:  # the first player is still a secret
        add3(out, OfPosition.TURN_ORDER, state.seats, 0, stage)
        return
    add3(out, OfPosition.TURN_ORDER, state.seats, (state.mover + state.seats - state.first) % state.seats, stage)
    likely = likely_score(state, tables, lookups, survey.outlook, survey.breeds, survey.dogs)
    add_amount(out, OfPosition.LIKELY_GAIN, stage, (likely - banked) / 4 - 5)
    add(out, OfPosition.REPUTATION, player.reputation, stage)
    for rival in range((state.seats - 1) * (survey.outlook.recruits > 0 or survey.phase < 2)):
        reputation = state.walkers[counts.seat_of_rival(state.mover, rival)].reputation
        add(out, OfPosition.RIVALS_REPUTATION, reputation, survey.phase)
    for ahead in range(min(2, survey.later + 1)):
        forecast = tables.forecasts[state.forecasts[state.round + ahead]]
        add3(out, OfPosition.FORECAST, 2 * forecast.effect + ahead, player.breeds[forecast.breed], survey.phase == 3)
    add(out, OfPosition.OWED, state.owed.swaps, state.owed.payment + state.owed.resources + state.owed.park_bonuses)
    describe_resources(state, tables, survey, out)
    describe_kennel(state, tables, lookups, survey, out)
    describe_breeds(state, tables, survey, out)
    describe_goals(state, tables, survey, out)
    describe_field(state, tables, survey, out)
    if state.step == Step.WALKING:
        describe_park(state, tables, lookups, survey, out)


@compiled
def spare_of(state: State, survey: Survey, kind: int) -> int:
    """Return how many of a resource are held beyond what unwalked dogs and a Solo Objective need."""
    return state.walkers[state.mover].resources[kind] - int(survey.outlook.needed[kind]) - survey.outlook.reserve


@compiled
def describe_resources(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    player, outlook = state.walkers[state.mover], survey.outlook
    for kind in range(RESOURCE_KINDS):
        add3(out, OfPosition.HELD, kind, player.resources[kind], outlook.selections)
        add3(out, OfPosition.SPARE_HELD, kind, spare_of(state, survey, kind), outlook.selections)
        add_amount(out, OfPosition.RESOURCE_WORTH, kind, 2 * outlook.gain_worth[kind])
        if outlook.collector_room[kind] > 0:
            room = int(outlook.collector_room[kind]) - spare_of(state, survey, kind)
            add3(out, OfPosition.COLLECTOR_ROOM, kind // 2, room, survey.later)
    add(out, OfPosition.TOTAL_HELD, counts.count_resources(player), survey.half_round)


@compiled
def yield_of(ability: Ability) -> int:
    at_end, in_play = YIELDS - 1 - min(ability.per, Measure.NEVER_WALKED.value), ability.gives
    return at_end if ability.when == When.END else Gain.NOTHING.value if ability.when == When.NEVER else in_play


@compiled
def describe_kennel(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, out: Features) -> None:
    player, stage, left = state.walkers[state.mover], survey.later * PHASES + survey.phase, survey.outlook.selections
    add(out, OfPosition.UNWALKED, player.dog_count - counts.count_dogs_walked(player, 1), stage)
    add(out, OfPosition.LEAD_SIZE, count_bits(player.lead), stage)
    held, walks, unwalked_worth, walked_worth = F64x4.load(player.resources), 0, 0.0, 0.0
    for slot in range(player.dog_count):
        ability, features = dog_in(player, tables, slot).rows[0], lookups.features[player.dogs[slot]]
        standing = max(2 * has(player.lead, slot), min(player.walked[slot], 1))
        add3(out, OfPosition.KENNEL_YIELD, yield_of(ability), standing, survey.later)
        if left > 0 or survey.phase == 2:
            add3(out, OfPosition.KENNEL_COST, features.cost, standing, left)
        acts_on_gains = has(player.lead, slot) & (ability.triggers % only(When.GAIN) != 0)
        add3_if(acts_on_gains, out, OfPosition.LEAD_ABILITY, ability.gives, lowest_bit(ability.triggers), 0)
        is_cheap = to_bits(F64x4.load(features.costs) > held) == 0
        held, walks = held - where(F64x4.splat(is_cheap), F64x4.load(features.costs), 0), walks + is_cheap
        unwalked_worth += (standing == 0) * survey.keeping[slot]
        walked_worth += (standing > 0) * survey.keeping[slot]
    add(out, OfPosition.CHEAP_WALKS, walks, survey.half_round)
    add_amount(out, OfPosition.KENNEL_WORTH, 3 * survey.later, unwalked_worth / 3)
    add_amount(out, OfPosition.KENNEL_WORTH, 3 * survey.later + 1, walked_worth / 6)
    add_amount(out, OfPosition.KENNEL_WORTH, 3 * survey.later + 2, survey.outlook.ability_value / 2)


@compiled
def award_of(state: State, tables: PackedTables, breed: int) -> int:
    return tables.award_points[state.award_rank[breed]]


@compiled
def describe_breeds(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    player, stage, awards, forecasts = state.walkers[state.mover], survey.later * PHASES + survey.phase, 0.0, 0.0
    for breed in range(tables.breed_count):
        lead = player.breeds[breed] - survey.rivals_most[breed]
        lead = min(lead, 3) if player.breeds[breed] > 0 else 4 if lead >= -1 else -3
        add3(out, OfPosition.AWARD_LEAD, award_of(state, tables, breed), lead, survey.later)
        awards += survey.breeds.chances[breed] * award_of(state, tables, breed)
        forecasts += survey.breeds.by_forecasts[breed] * player.breeds[breed]
    add_amount(out, OfPosition.AWARD_POINTS, stage, awards / 3 - 3)
    add_amount(out, OfPosition.FORECAST_POINTS, stage, forecasts / 2)
    add(out, OfPosition.BREEDS, survey.breeds.breeds, survey.later)


@compiled
def describe_goal(goal: Goal, number: int, survey: Survey, out: Features) -> None:
    if goal.stake > 0:
        add_amount(out, OfPosition.GOAL_CHANCE, number * LATER + survey.later, 4 * goal.chance - 2)


@compiled
def describe_goals(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    player, outlook, breeds = state.walkers[state.mover], survey.outlook, survey.breeds
    describe_goal(outlook.tokens, 0, survey, out)
    describe_goal(outlook.walked_dogs, 1, survey, out)
    describe_goal(breeds.awards, 2, survey, out)
    describe_goal(breeds.outright if is_solo(state) else breeds.pack, 3, survey, out)
    describe_goal(breeds.variety, 4, survey, out)
    describe_goal(outlook.savings, 5, survey, out)
    won = outright = short = 0
    for breed in range(tables.breed_count):
        won += player.breeds[breed] >= max(1, survey.rivals_most[breed])
        outright += player.breeds[breed] > survey.rivals_most[breed]
    if is_solo(state):
        needs = tables.solo_objectives[state.solo_objective].needs
        for kind in range(RESOURCE_KINDS):
            short += max(0, needs[Requirement.EACH_RESOURCE] - player.resources[kind])
        describe_need(Requirement.ANY_RESOURCES, needs[0], needs[0] - counts.count_resources(player), survey, out)
        describe_need(Requirement.EACH_RESOURCE, needs[1], short, survey, out)
        describe_need(Requirement.WALKED, needs[2], needs[2] - counts.count_walked_tokens(player), survey, out)
        describe_need(Requirement.AWARDS, needs[3], needs[3] - won, survey, out)
        survey.outright_short = needs[4] - outright
        describe_need(Requirement.OUTRIGHT, needs[4], survey.outright_short, survey, out)
    elif player.kept != NONE:
        objective = tables.objectives[player.objectives[player.kept]]
        short = objective.need - objective_count(player, objective, won)
        add3(out, OfPosition.OBJECTIVE, 2 * objective.counts + (objective.points > 4), short, survey.half_round)


@compiled
def describe_need(requirement: int, need: int, short: int, survey: Survey, out: Features) -> None:
    if need > 0:
        add(out, OfPosition.SOLO_NEED, requirement, need if need < 4 else need % 4)
        add3(out, OfPosition.SOLO_SHORT, requirement, short, survey.half_round)


@compiled
def describe_field(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    best = second = total = 0.0
    for slot in range(tables.field_size):
        worth = survey.gaining[slot] if state.field[slot] != NONE else 0.0
        best, second, total = max(best, worth), max(second, min(best, worth)), total + worth
    add_amount(out, OfPosition.FIELD, 3 * survey.phase, best / 2)
    add_amount(out, OfPosition.FIELD, 3 * survey.phase + 1, second / 2)
    add_amount(out, OfPosition.FIELD, 3 * survey.phase + 2, total / 2 / tables.field_size)
    add_amount(out, OfPosition.BEST_SWAP, survey.half_round, survey.best_swap)
    for slot in range(tables.field_size * (tables.walkers > state.seats)):
        order = auto_order(state, tables, state.field[slot], slot)
        if order < 2:
            lead = lead_over_auto(state, tables, state.field[slot], order)
            add3(out, OfPosition.AUTO_WALKER_WANTS, 2 * survey.phase + order, lead, survey.later > 0)


@compiled
def auto_order(state: State, tables: PackedTables, card: int, slot: int) -> int:
    """Return which Auto Walker would queue for a dog in this slot of the Field, or 2 if none would."""
    if card == NONE:
        return 2
    rank, ahead = state.award_rank[tables.dogs[card].breed], 0
    for other in range(tables.field_size):
        if other != slot and state.field[other] != NONE:
            ahead += state.award_rank[tables.dogs[state.field[other]].breed] < rank + (other < slot)
    return ahead if ahead < tables.walkers - state.seats else 2


@compiled
def lead_over_auto(state: State, tables: PackedTables, card: int, order: int) -> int:
    """Return the mover's lead in a dog's breed over the Auto Walker who wants it, or 4 if the mover has none."""
    breed, auto = tables.dogs[card].breed, state.walkers[min(state.seats + order, tables.walkers - 1)]
    own = state.walkers[state.mover].breeds[breed]
    return min(own - auto.breeds[breed], 3) if own > 0 else 4


@compiled
def describe_field_dog(
    state: State, tables: PackedTables, survey: Survey, role: int, card: int, slot: int, out: Features
) -> None:
    """Add what the Auto Walkers make of a dog that is recruited, leaves the Field or joins it: the roles 0, 1 and 2."""
    if tables.walkers > state.seats:
        order = auto_order(state, tables, card, slot)
        add3(out, OfMove.AUTO_WALKER_WANTS, 3 * role + order, lead_over_auto(state, tables, card, order), survey.later)


@compiled
def describe_park(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, out: Features) -> None:
    distances, place, park = distances_now(state, lookups), state.walkers[state.mover].place, park_now(state, tables)
    steps, path = distances.steps[place], 0.0
    add(out, OfPosition.STEPS_LEFT, steps, survey.later)
    add(out, OfPosition.RACE, steps, survey.slowest)
    add(out, OfPosition.IN_PARK, count_bits(state.in_park & ~only(state.mover)), state.leaving_taken)
    rivals = state.in_park & ~only(state.mover)
    while rivals != 0:
        seat, rivals = lowest_bit(rivals), without_lowest(rivals)
        add(out, OfPosition.RIVAL_AHEAD, steps - distances.steps[state.walkers[seat].place], seat >= state.seats)
    ahead, spaces = Amounts(), distances.paths[place]
    while spaces != 0:
        space, spaces = EXIT - lowest_bit(spaces), without_lowest(spaces)
        ahead.of[tables.rewards[space].gives] += tables.rewards[space].amount
        ahead.of[park.bonuses[space].gives] += park.bonuses[space].amount
        path = max(path, survey.route.through[space])
    for gain in range(Gain.SWAP + 1):
        add_count(out, OfPosition.AHEAD, gain, ahead.of[gain])
    add_amount(out, OfPosition.PATH_WORTH, survey.later, path)


# The moves


@compiled
def describe_move(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, move: int, out: Features
) -> None:
    player, kind, first, second = state.walkers[state.mover], kind_of(move), first_of(move), second_of(move)
    if kind == MoveKind.WALK or kind == MoveKind.STEER:
        describe_walk(state, tables, lookups, survey, first, out)
    elif kind == MoveKind.OFFER or kind == MoveKind.TAKE:
        describe_dog(state, tables, lookups, survey, GAINED, state.field[first], survey.gaining[first], out)
        describe_field_dog(state, tables, survey, 0, state.field[first], first, out)
    elif kind == MoveKind.LEAVE:
        bonus, rivals = tables.leaving[first], count_bits(state.in_park) - 1
        add3(out, OfMove.LEAVING, bonus.reputation, bonus.swap, rivals)
        add(out, OfMove.CUT_OFF, survey.slowest * (rivals == 1), survey.later)
        add_amount(out, OfMove.WALK_WORTH, Walk.LEAVING_SWAP, bonus.swap * survey.best_swap)
    elif kind == MoveKind.PLACE or kind == MoveKind.SET_OUT:
        add3(out, OfMove.LEAD_COUNT, kind == MoveKind.PLACE, count_bits(player.lead), survey.later)
        if kind == MoveKind.PLACE:
            describe_own_dog(state, tables, lookups, survey, PLACED, first, out)
            describe_placing(state, tables, lookups, survey, first, out)
    elif kind == MoveKind.SWAP:
        describe_own_dog(state, tables, lookups, survey, LOST, first, out)
        describe_dog(state, tables, lookups, survey, GAINED, state.field[second], survey.gaining[second], out)
        describe_field_dog(state, tables, survey, 1, state.field[second], second, out)
        describe_field_dog(state, tables, survey, 2, player.dogs[first], second, out)
        is_same = dog_in(player, tables, first).breed == tables.dogs[state.field[second]].breed
        add(out, OfMove.SAME_BREED, is_same, survey.later)
    elif kind == MoveKind.REPLACE:
        worth = worth_of_gaining(state, tables, lookups, survey.outlook, survey.breeds, state.scouted[second], 0)
        describe_dog(state, tables, lookups, survey, GAINED, state.scouted[second], worth, out)
        describe_field_dog(state, tables, survey, 1, state.field[first], first, out)
        describe_field_dog(state, tables, survey, 2, state.scouted[second], first, out)
        add_amount(out, OfMove.SWAP_GAIN, survey.later, survey.gaining[first])
        threat = survey.breeds.in_awards[tables.dogs[state.field[first]].breed]
        add_amount(out, OfMove.SWAP_GAIN, LATER + survey.later, threat)
    elif kind == MoveKind.GAIN or kind == MoveKind.TAKE_BONUS or kind == MoveKind.PAY:
        describe_resource(state, survey, first, kind == MoveKind.PAY, out)
    elif kind == MoveKind.PAY_TO_LAND or kind == MoveKind.TAKE_SPACE:
        describe_stop(state, tables, survey, player.place if kind == MoveKind.PAY_TO_LAND else first, out)
    elif kind == MoveKind.KEEP:
        objective = tables.objectives[player.objectives[first]]
        add3(out, OfMove.OBJECTIVE, objective.counts, objective.need, objective.each)
        add(out, OfMove.OBJECTIVE_POINTS, objective.points, state.seats - 1)


@compiled
def describe_dog(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    survey: Survey,
    role: int,
    card: int,
    worth: float,
    out: Features,
) -> None:
    player, dog, features, later = state.walkers[state.mover], tables.dogs[card], lookups.features[card], survey.later
    ability, breed, missing = dog.rows[0], dog.breed, 0
    add(out, OfMove.DOG_WHEN, role, lowest_bit(ability.triggers | only(When.BEFORE_SPACE + 1)))
    add3(out, OfMove.DOG_YIELD, role, yield_of(ability), later)
    add3(out, OfMove.DOG_COST, role, features.cost, later)
    for kind in range(RESOURCE_KINDS):
        add_count(out, OfMove.DOG_COSTS, role * RESOURCE_KINDS + kind, dog.cost[kind])
        held = player.resources[kind] if role != GAINED else spare_of(state, survey, kind)
        missing += max(0, dog.cost[kind] - max(0, held))
    add3(out, OfMove.DOG_MISSING, role, missing, survey.half_round)
    add_amount(out, OfMove.DOG_WORTH, 3 * role, worth / 2)
    for ahead in range(min(2, later + 1)):
        forecast = tables.forecasts[state.forecasts[state.round + ahead]]
        favours = (forecast.breed == breed) & (forecast.effect <= Effect.ACQUIRED) & ((ahead > 0) | (survey.phase < 3))
        add3_if(favours, out, OfMove.DOG_FORECAST, 2 * role + ahead, forecast.effect, 0)
    if features.collector_rate > 0:
        spare = spare_of(state, survey, features.collects) - int(survey.outlook.collector_room[features.collects])
        add3(out, OfMove.DOG_COLLECTS, role, spare + (role != GAINED) * int(features.collector_room), later)
    if role != PLACED:
        lead = player.breeds[breed] - survey.rivals_most[breed]
        add3(out, OfMove.DOG_AWARD, role, award_of(state, tables, breed), lead)
        add3(out, OfMove.DOG_RACE, role * LATER + later, lead, survey.leading_rivals[breed])
        add3(out, OfMove.DOG_PACK, role, player.breeds[breed], int(features.per_own_breed))
        if is_solo(state):
            add3(out, OfMove.SOLO_AWARDS, role, lead, survey.outright_short)
        by_breed = survey.breeds.of_gaining[breed] if role == GAINED else survey.breeds.of_losing[breed]
        add_amount(out, OfMove.DOG_WORTH, 3 * role + 1, by_breed / 2)
        add_amount(out, OfMove.DOG_WORTH, 3 * role + 2, survey.breeds.in_awards[breed] / 2)


@compiled
def describe_own_dog(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, role: int, slot: int, out: Features
) -> None:
    player = state.walkers[state.mover]
    describe_dog(state, tables, lookups, survey, role, player.dogs[slot], survey.keeping[slot], out)
    add3(out, OfMove.DOG_WALKED, role, player.walked[slot], survey.later)


@compiled
def describe_placing(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, slot: int, out: Features
) -> None:
    """Add what would be left after paying for a dog, and how many spaces would trigger it."""
    player, dog, park = (
        state.walkers[state.mover],
        dog_in(state.walkers[state.mover], tables, slot),
        park_now(state, tables),
    )
    left = F64x4.load(player.resources) - (not state.next_dog_free) * F64x4.load(dog.cost)
    missing, followers, unwalked = reduce_sum(maximum(0 - left, 0)), 0, 0
    left = maximum(left, 0)
    total = reduce_sum(left) - tables.rules.exchange_rate * missing
    add(out, OfMove.LEFT_AFTER, int(total), survey.later)
    for other in range(player.dog_count):
        cost = F64x4.load(lookups.features[player.dogs[other]].costs)
        price = reduce_sum(cost) + (tables.rules.exchange_rate - 1) * reduce_sum(maximum(cost - left, 0))
        can_follow = (other != slot) & (not has(player.lead, other)) & (price <= total)
        followers, unwalked = followers + can_follow, unwalked + (can_follow & (player.walked[other] == 0))
    has_room = count_bits(player.lead) + 1 < forecast_now(state, tables).lead_size
    add3(out, OfMove.CAN_FOLLOW, followers, unwalked, has_room)
    if dog.triggers % only(When.GAIN) != 0:
        spaces = 0
        for space in range(tables.space_count):
            spaces += (
                dog.triggers % only(When.GAIN) & (only(tables.rewards[space].gives) | only(park.bonuses[space].gives))
                != 0
            )
        add3(out, OfMove.DOG_TRIGGERS, PLACED, spaces, dog.rows[0].gives == Gain.SWAP)


@compiled
def describe_offer(state: State, tables: PackedTables, survey: Survey, move: int, out: Features) -> None:
    slot, offer, player = first_of(move), second_of(move), state.walkers[state.mover]
    breed, raised = tables.dogs[state.field[slot]].breed, offer - tables.rules.min_offer
    auction, queued, to_come, richest = survey.auction, 0, 0, 0
    for rival in range(state.seats - 1):
        walker = state.walkers[counts.seat_of_rival(state.mover, rival)]
        is_to_come = (walker.queue == NONE) & (walker.reputation >= tables.rules.min_offer)
        queued, to_come = queued + (walker.queue == slot), to_come + is_to_come
        contends = is_to_come | (walker.queue == slot)
        richest = max(richest, contends * walker.reputation)
        lead = walker.breeds[breed] - int(auction.most_held[slot]) + (walker.breeds[breed] > 0)
        add3_if(contends, out, OfMove.OFFER_RIVAL, is_to_come, lead, award_of(state, tables, breed))
    add3(out, OfMove.OFFER, raised, queued, to_come)
    add(out, OfMove.OFFER_LEAVES, player.reputation - offer, survey.later * PHASES + survey.phase)
    add(out, OfMove.OFFER_BEHIND, raised, richest)
    if tables.walkers > state.seats:
        add(out, OfMove.OFFER_AUTO_WALKER, auto_order(state, tables, state.field[slot], slot), raised)
    add_amount(out, OfMove.OFFER_CHANCE, raised, 2 * auction.chance[offer][slot])
    edge = auction.worth[slot] - auction.leftover[slot]
    add_amount(out, OfMove.OFFER_EDGE, 2 * min(raised, 5) + (queued > 0), edge)


@compiled
def describe_resource(state: State, survey: Survey, kind: int, is_paid: bool, out: Features) -> None:
    if kind < RESOURCE_KINDS:
        spare, outlook = spare_of(state, survey, kind), survey.outlook
        add3(out, OfMove.GAIN_SPARE, 2 * kind + is_paid, spare, outlook.selections)
        add_amount(out, OfMove.GAIN_WORTH, is_paid, 2 * outlook.gain_worth[kind])
        if outlook.reserve > 0:
            beyond = state.walkers[state.mover].resources[kind] - outlook.reserve
            add3(out, OfMove.SOLO_RESERVE, 2 * kind + is_paid, beyond, outlook.selections)
        if outlook.collector_room[kind] > 0:
            add3(out, OfMove.GAIN_ROOM, is_paid, kind // 2, int(outlook.collector_room[kind]) - spare)


@compiled
def describe_reward(state: State, survey: Survey, reward: Reward, out: Features) -> None:
    if reward.amount > 0 and reward.gives <= Gain.SWAP:
        add3(out, OfMove.GAIN, reward.gives, reward.amount, survey.later)
        describe_resource(state, survey, reward.gives, False, out)


@compiled
def describe_stop(state: State, tables: PackedTables, survey: Survey, space: int, out: Features) -> None:
    reward, bonus = tables.rewards[space], park_now(state, tables).bonuses[space]
    describe_reward(state, survey, reward, out)
    describe_reward(state, survey, bonus, out)
    add_amount(out, OfMove.WALK_WORTH, Walk.STOP, survey.stops[space])
    add_amount(
        out,
        OfMove.WALK_WORTH,
        Walk.ABILITIES,
        survey.route.ability_bonus[reward.gives] + survey.route.ability_bonus[bonus.gives],
    )
    add_amount(
        out, OfMove.WALK_WORTH, Walk.SWAP, ((reward.gives == Gain.SWAP) | (bonus.gives == Gain.SWAP)) * survey.best_swap
    )


@compiled
def describe_walk(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, target: int, out: Features
) -> None:
    """Add the stop, the race to the exit, and what the next movement could reach."""
    distances, park, taken = distances_now(state, lookups), park_now(state, tables), occupied_spaces(state, tables)
    steps, is_own = distances.steps[target], state.ask == Decision.MOVEMENT
    others = state.in_park & ~only(state.actor)
    while others != 0:
        seat, others = lowest_bit(others), without_lowest(others)
        add3(out, OfMove.RIVAL_AHEAD, steps - distances.steps[state.walkers[seat].place], seat >= state.seats, is_own)
    if target == EXIT:
        return
    if not is_own:
        add_amount(out, OfMove.WALK_WORTH, Walk.TAKEN_BY_AUTO_WALKER, survey.stops[target])
        return
    player = state.walkers[state.mover]
    describe_stop(state, tables, survey, target, out)
    add(out, OfMove.STRIDE, distances.steps[player.place] - steps + 1, steps)
    add(out, OfMove.RACE, steps, survey.slowest)
    add3(
        out,
        OfMove.SPARE_TURNS,
        (survey.slowest + 1) // 2 - distances.movements[target],
        count_bits(state.in_park) - 1,
        survey.later,
    )
    if has(taken, target):
        add(
            out,
            OfMove.OCCUPIED,
            2 if lands_free(state, tables, state.mover) else player.reputation > 0,
            int(survey.stops[target]),
        )
    best, second, free, spaces = 0.0, 0.0, 0, park.one_movement[target] & ~only(EXIT) & ~taken
    while spaces != 0:
        worth, spaces, free = survey.stops[lowest_bit(spaces)], without_lowest(spaces), free + 1
        best, second = max(best, worth), max(second, min(best, worth))
    add(out, OfMove.NEXT_STOPS, free, has(park.one_movement[target], EXIT))
    add_amount(out, OfMove.WALK_WORTH, Walk.PATH_BEYOND, survey.route.beyond[target])
    add_amount(out, OfMove.WALK_WORTH, Walk.BEST_NEXT, best)
    add_amount(out, OfMove.WALK_WORTH, Walk.SECOND_NEXT, second)
    nearby = park.one_step[target] & ~only(EXIT) & ~taken
    add_amount(out, OfMove.WALK_WORTH, Walk.ADJACENT, survey.stops[lowest_bit(nearby)] if nearby != 0 else 0.0)
