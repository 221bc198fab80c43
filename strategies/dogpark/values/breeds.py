"""Values one dog more or fewer of each breed, for awards, Objectives, Forecasts and other dogs' abilities."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.compiler.vectors import F64_LANES, F64x4, equal, gather, store
from sim.core.datatypes.records import I32, Real, Record
from sim.games.dogpark.model.counts import count_breeds, most_of_one_breed
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Step, Walker, dog_in, forecast_now, is_solo
from sim.games.dogpark.model.vocabulary import Counts, Requirement
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.awards import AwardChances, ByBreed, compute_award_chances
from strategies.dogpark.values.goals import Goal, set_goal, worth_of_change, worth_of_one
from strategies.dogpark.values.outlook import Outlook


class BreedWorth(Record):
    """The worth of gaining and of losing a dog of each breed. `value_breeds` fills it."""

    of_gaining: ByBreed
    of_losing: ByBreed
    arrival_breed: I32
    on_arrival: Real
    """What this round's Forecast pays when a dog of `arrival_breed` enters the Kennel."""
    in_awards: ByBreed
    """What the mover loses in awards if a rival gets a dog of each breed."""
    chances: ByBreed
    """The chance of each award, as things stand."""
    by_forecasts: ByBreed
    breeds: I32
    awards: Goal
    outright: Goal
    pack: Goal
    variety: Goal


@compiled
def value_breeds(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, worth: BreedWorth
) -> None:
    """Value each breed for the mover, supposing that it holds the Objective `card`, which may be NONE."""
    player, award_chances = state.walkers[state.mover], uninitialized(AwardChances)
    compute_award_chances(state, tables, lookups.award_odds[outlook.recruits], award_chances)
    worth.breeds = count_breeds(player)
    set_breed_goals(state, tables, lookups, outlook, card, award_chances, worth)
    value_awards(state, tables, lookups, award_chances, worth)
    add_kennel(player, tables, lookups, worth)
    add_forecasts(state, tables, lookups, worth)


@compiled
def value_awards(
    state: State, tables: PackedTables, lookups: Lookups, award_chances: AwardChances, worth: BreedWorth
) -> None:
    weights, rounds = lookups.weights, tables.rules.rounds
    per_award, per_outright = worth_of_one(worth.awards), worth_of_one(worth.outright)
    award = weights.award * max(0.0, 1 + weights.late_award * (state.round + 1 - rounds) / rounds)
    denial = 0.0 if is_solo(state) else weights.denial
    for first in range(0, tables.breed_count, F64_LANES):
        points = award * gather(tables.award_points, F64x4.load(state.award_rank, first))
        # To win outright is to win with a dog to spare.
        to_win, to_lead = points + per_award, denial * points + per_outright
        now, one_fewer = F64x4.load(award_chances.now, first), F64x4.load(award_chances.one_fewer, first)
        next_dog, last_dog = F64x4.load(award_chances.one_more, first) - now, now - one_fewer
        of_losing = to_win * last_dog + to_lead * (one_fewer - F64x4.load(award_chances.two_fewer, first))
        store(worth.of_gaining, to_win * next_dog + to_lead * last_dog, first)
        store(worth.of_losing, of_losing, first)
        store(worth.in_awards, of_losing, first)
        store(worth.chances, now, first)
        store(worth.by_forecasts, F64x4.splat(0.0), first)


@compiled
def set_breed_goals(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    card: int,
    award_chances: AwardChances,
    worth: BreedWorth,
) -> None:
    weights = lookups.weights
    worth.awards.stake = worth.outright.stake = worth.pack.stake = worth.variety.stake = 0.0
    spread = weights.goal_doubt + weights.recruit_doubt * (outlook.recruits + 1)
    if is_solo(state):
        needs, outright = tables.solo_objectives[state.solo_objective].needs, weights.solo_outright_stake
        set_award_goal(
            tables,
            lookups,
            outlook,
            worth.awards,
            weights.solo_stake,
            award_chances.now,
            needs[Requirement.AWARDS],
            spread,
        )
        set_award_goal(
            tables,
            lookups,
            outlook,
            worth.outright,
            outright,
            award_chances.one_fewer,
            needs[Requirement.OUTRIGHT],
            spread,
        )
    elif card != NONE:
        objective = tables.objectives[card]
        stake = weights.objective * objective.points
        if objective.counts == Counts.AWARDS:
            set_award_goal(tables, lookups, outlook, worth.awards, stake, award_chances.now, objective.need, spread)
        elif objective.counts == Counts.SAME_BREED:
            expected = max(1, most_of_one_breed(state.walkers[state.mover])) + weights.pack_focus * outlook.recruits
            set_goal(worth.pack, stake, expected, objective.need, spread)
        elif objective.counts == Counts.BREEDS:
            set_goal(
                worth.variety, stake, expected_breeds(tables, lookups, outlook, worth.breeds), objective.need, spread
            )


@compiled
def set_award_goal(
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    goal: Goal,
    stake: float,
    chances: ByBreed,
    need: int,
    spread: float,
) -> None:
    """Set a goal that counts awards. Each award that is still in doubt widens its spread."""
    expected, open_races = lookups.weights.race_hope * outlook.walks, 0.0
    for breed in range(tables.breed_count):
        expected += chances[breed]
        open_races += chances[breed] * (1 - chances[breed])
    set_goal(goal, stake, expected, need, math.sqrt(spread * spread + lookups.weights.race_doubt * open_races))


@compiled
def expected_breeds(tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: int) -> float:
    """Return how many breeds a player who has this many is expected to end with."""
    return min(breeds + lookups.weights.variety_growth * outlook.recruits, tables.breed_count)


@compiled
def add_kennel(player: Walker, tables: PackedTables, lookups: Lookups, worth: BreedWorth) -> None:
    """Add the worth that comes from dogs and Objectives that count the Kennel's breeds."""
    per_breed = 0.0
    for slot in range(player.dog_count):
        breed, features = dog_in(player, tables, slot).breed, lookups.features[player.dogs[slot]]
        worth.of_gaining[breed] += features.per_own_breed
        worth.of_losing[breed] += features.per_own_breed
        per_breed += features.per_breed
    new_breed = per_breed + worth_of_change(worth.variety, 1.0)
    lost_breed = per_breed - worth_of_change(worth.variety, -1.0)
    most = most_of_one_breed(player) if worth.pack.stake > 0 else NONE
    larger_pack, smaller_pack = worth_of_change(worth.pack, 1.0), -worth_of_change(worth.pack, -1.0)
    for first in range(0, tables.breed_count, F64_LANES):
        dogs = F64x4.load(player.breeds, first)
        gained = equal(dogs, 0) * new_breed + equal(dogs, most) * larger_pack
        lost = equal(dogs, 1) * lost_breed + equal(dogs, most) * smaller_pack
        store(worth.of_gaining, F64x4.load(worth.of_gaining, first) + gained, first)
        store(worth.of_losing, F64x4.load(worth.of_losing, first) + lost, first)


@compiled
def add_forecasts(state: State, tables: PackedTables, lookups: Lookups, worth: BreedWorth) -> None:
    worth.arrival_breed = forecast_now(state, tables).breed
    worth.on_arrival = lookups.forecast_bonuses[state.forecasts[state.round]].on_arrival
    for round_ in range(state.round, tables.rules.rounds):
        breed, bonus = (
            tables.forecasts[state.forecasts[round_]].breed,
            lookups.forecast_bonuses[state.forecasts[round_]],
        )
        selection_to_come = (round_ > state.round) | (state.step < Step.SELECTION)
        per_dog = bonus.at_home_time + selection_to_come * bonus.at_selection
        worth.of_gaining[breed] += per_dog
        worth.of_losing[breed] += per_dog
        worth.by_forecasts[breed] += per_dog
