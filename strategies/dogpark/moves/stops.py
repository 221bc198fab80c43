"""Computes what a stop in the Park is worth, with the abilities that it triggers."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import F64x4, store
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.records import Array, Real, Record
from sim.games.dogpark.model.packed_tables import PLACES, PackedTables, Park, Reward
from sim.games.dogpark.model.state import State, Walker, dog_in
from sim.games.dogpark.model.vocabulary import GAIN_TRIGGERS, Gain, When
from sim.games.dogpark.rules.measures import is_in_place
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.abilities import worth_of_use_now
from strategies.dogpark.values.outlook import GAINS, Outlook, resource_worths


class Route(Record):
    """The worth of each gain and each path. `price_gains` fills all but the paths, which `route.py` fills."""

    per_unit: Annotated[Array[Real], GAINS]
    per_further_unit: Annotated[Array[Real], GAINS]
    ability_bonus: Annotated[Array[Real], GAINS]
    """What the Lead's abilities add to each gain."""
    on_landing: Real
    on_occupied: Real
    """These two are what the abilities add to any stop, and to one on an occupied space."""
    beyond: Annotated[Array[Real], PLACES]
    """The worth of the best path on from each place."""
    through: Annotated[Array[Real], PLACES]
    """The same, with a stop on the place itself if that pays."""


@compiled
def price_gains(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route, swap: float
) -> None:
    """Fill in the worth of each gain on the mover's next stop."""
    player = state.walkers[state.mover]
    route.per_unit, route.per_further_unit = outlook.gain_worth, outlook.gain_worth
    route.per_unit[Gain.SWAP] = route.per_further_unit[Gain.SWAP] = swap
    store(route.per_further_unit, resource_worths(lookups, outlook, F64x4.load(player.resources) + 1))
    price_ability_bonuses(player.lead & ~outlook.unusual, player, tables, route)
    if outlook.unusual != 0:
        price_unusual_bonuses(state, tables, lookups, outlook, route)


@compiled
def price_later_gains(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route, later: Route
) -> None:
    """Fill `later` with the worth of each gain on the stops after the next."""
    player = state.walkers[state.mover]
    later.per_unit, later.per_further_unit = route.per_unit, route.per_further_unit
    first, further = F64x4.load(route.per_unit), F64x4.load(route.per_further_unit)
    store(later.per_unit, first + lookups.weights.second_find * (further - first))
    later.per_unit[Gain.SWAP] *= lookups.weights.later_swap
    price_ability_bonuses(player.lead & ~outlook.unusual, player, tables, later)
    if outlook.unusual != 0:
        price_unusual_bonuses(state, tables, lookups, outlook, later)


@compiled
def price_ability_bonuses(lead: int, player: Walker, tables: PackedTables, route: Route) -> None:
    route.on_landing, route.on_occupied = 0.0, 0.0
    for gain in range(GAINS):
        route.ability_bonus[gain] = 0.0
    while lead != 0:
        ability = dog_in(player, tables, lowest_bit(lead)).rows[0]
        lead = without_lowest(lead)
        trigger = lowest_bit(ability.triggers & GAIN_TRIGGERS | only(Gain.NOTHING))  # of which no space gives any
        route.ability_bonus[trigger] += ability.amount * route.per_unit[ability.gives]


@compiled
def price_unusual_bonuses(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route) -> None:
    player = state.walkers[state.mover]
    for slot in range(player.dog_count):
        for index in range(has(outlook.unusual, slot) * dog_in(player, tables, slot).row_count):
            ability = dog_in(player, tables, slot).rows[index]
            if is_in_place(player, ability, slot) and ability.gives != Gain.FREE_LANDING:
                worth = worth_of_use_now(state, tables, lookups, outlook, player, slot, index)
                if has(ability.triggers, When.LANDING):  # and then nothing else in that movement sets it off
                    route.on_landing += worth
                    continue
                route.on_occupied += has(ability.triggers, When.OCCUPIED) * worth
                for gain in range(When.GAIN):
                    route.ability_bonus[gain] += has(ability.triggers, gain) * worth


@compiled
def reward_worth(route: Route, reward: Reward) -> float:
    further = (reward.amount - 1) * route.per_further_unit[reward.gives]
    return (reward.amount > 0) * (route.per_unit[reward.gives] + further + route.ability_bonus[reward.gives])


@compiled
def stop_worth(tables: PackedTables, park: Park, route: Route, space: int) -> float:
    """Return the worth of a space's reward and its Location Bonus."""
    return reward_worth(route, tables.rewards[space]) + reward_worth(route, park.bonuses[space])
