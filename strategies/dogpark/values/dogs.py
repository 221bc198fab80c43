"""Values a dog for the mover, from its cost and the columns of its ability."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.datatypes.records import Real, Record
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.abilities import ability_value_gained, ability_value_lost
from strategies.dogpark.values.breeds import BreedWorth, expected_breeds, value_breeds
from strategies.dogpark.values.outlook import Outlook
from strategies.dogpark.values.tokens import tokens_worth
from strategies.dogpark.values.walks import walking_worth


class OwnWorth(Record):
    """What a dog in the Kennel is worth by itself: for its walks to come, and for its final scoring ability."""

    walking: Real
    at_end: Real


@compiled
def value_own_breeds(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth
) -> None:
    """Value each breed for the mover, with the Objective that it has kept."""
    player = state.walkers[state.mover]
    value_breeds(
        state, tables, lookups, outlook, NONE if player.kept == NONE else player.objectives[player.kept], breeds
    )


@compiled
def worth_of_gaining(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, card: int, tokens: int
) -> float:
    """Return the worth of gaining a dog from the Field that arrives with this many Walked tokens."""
    player, dog = state.walkers[state.mover], tables.dogs[card]
    worth = breeds.of_gaining[dog.breed] + (dog.breed == breeds.arrival_breed) * breeds.on_arrival
    if tokens > 0:
        worth += tokens_worth(outlook, 0, tokens)
    worth += walking_worth(player, tables, lookups, outlook, card, tokens, 0)
    if outlook.unusual != 0 or lookups.features[card].unusual:
        worth += ability_value_gained(state, tables, lookups, outlook, card, tokens)
    return worth + end_worth(player, tables, lookups, outlook, breeds, card, tokens, 0)


@compiled
def worth_of_keeping(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, slot: int
) -> float:
    """Return the worth that the mover would lose with the dog in this slot."""
    own = uninitialized(OwnWorth)
    value_own_dog(state.walkers[state.mover], tables, lookups, outlook, breeds, slot, own)
    return worth_in_kennel(state, tables, lookups, outlook, breeds, slot, own)


@compiled
def value_own_dog(
    player: Walker,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    breeds: BreedWorth,
    slot: int,
    own: OwnWorth,
) -> None:
    """Fill in what the dog in this slot is worth by itself."""
    card, tokens = player.dogs[slot], player.walked[slot]
    own.walking = walking_worth(player, tables, lookups, outlook, card, tokens, 1)
    own.at_end = end_worth(player, tables, lookups, outlook, breeds, card, tokens, 1)


@compiled
def worth_in_kennel(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, slot: int, own: OwnWorth
) -> float:
    """Return a dog's own worth, with what it adds to the mover's breeds, goals and other dogs."""
    player = state.walkers[state.mover]
    worth = breeds.of_losing[dog_in(player, tables, slot).breed] - tokens_worth(outlook, player.walked[slot], 0)
    worth += own.walking
    if outlook.unusual != 0:
        worth += ability_value_lost(state, tables, lookups, outlook, slot)
    return worth + own.at_end


@compiled
def end_worth(
    player: Walker,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    breeds: BreedWorth,
    card: int,
    tokens: int,
    owned: int,
) -> float:
    """Return the expected points of a final scoring ability, less those that the breed's worth already holds.

    `owned` is 1 for a dog in the Kennel, and 0 for one that may join it.
    """
    dog, features, weights = tables.dogs[card], lookups.features[card], lookups.weights
    change, pack = 1 - 2 * owned, player.breeds[dog.breed]
    counted = features.per_own_breed * (pack + change + weights.pack_growth * outlook.recruits)
    counted += features.points + features.per_token * tokens
    counted += features.per_breed * expected_breeds(tables, lookups, outlook, breeds.breeds + change * (pack == owned))

    kind, room = features.collects, features.collector_room
    taken = outlook.needed[kind] + outlook.collector_room[kind] - owned * room
    spare = player.resources[kind] + weights.income * (outlook.walks + 0.5) - taken
    collected = (features.collector_rate - weights.collector_upkeep) * max(0.0, min(spare, room))
    return features.end_multiplier * (min(counted, features.cap) + collected)
