"""What an ability counts, whether its dog may act, and how much it then gives.

The player is passed beside the seat so that a strategy can ask about a Kennel or a Lead that it is only considering.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import I32x16, maximum, to_bits
from sim.core.datatypes.bits import has, only
from sim.games.dogpark.model.counts import count_breeds, count_resources, most_among_rivals
from sim.games.dogpark.model.limits import MAX_AMOUNT
from sim.games.dogpark.model.packed_tables import ANY_BREED, EXIT, Ability, Condition, PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, ability_in, dog_in, slot_of
from sim.games.dogpark.model.vocabulary import Measure, Where


@compiled
def is_in_place(player: Walker, ability: Ability, slot: int) -> bool:
    """Say whether a dog is where its ability needs it to be: on the Lead, at home or anywhere."""
    return ability.where == Where.ANYWHERE or has(player.lead, slot) == (ability.where == Where.LEAD)


@compiled
def meets_needs(state: State, tables: PackedTables, seat: int, player: Walker, row: int) -> bool:
    """Say whether all the conditions of one of the Kennel's ability rows hold."""
    conditions = ability_in(player, tables, row).conditions
    for index in range(conditions.count):
        if missed_by(state, tables, seat, player, slot_of(row), conditions.each[index]) > 0:
            return False
    return True


@compiled
def missed_by(state: State, tables: PackedTables, seat: int, player: Walker, slot: int, condition: Condition) -> int:
    """Return how far a condition's count lies outside its bounds, for the dog in a slot. That is 0 if it holds."""
    count = measure(state, tables, seat, player, slot, condition.needs, condition.breed)
    return max(0, condition.at_least - count, count - condition.at_most)


@compiled
def ability_yield(state: State, tables: PackedTables, seat: int, player: Walker, row: int) -> int:
    """Return how much an ability row gives now. Resources assigned at the end are counted in scoring."""
    ability = ability_in(player, tables, row)
    if ability.per == Measure.ONCE:
        return min(ability.amount, ability.cap)
    return yield_for(ability, measure(state, tables, seat, player, slot_of(row), ability.per, ability.breed))


@compiled
def yield_for(ability: Ability, count: int) -> int:
    """Return how much an ability row gives for so many of what it counts."""
    return min(ability.amount * (count // ability.every), ability.cap)


@compiled
def measure(state: State, tables: PackedTables, seat: int, player: Walker, slot: int, what: int, breed: int) -> int:
    """Count a `Measure` for the dog in a slot. Counts stop at MAX_AMOUNT, or one that feeds itself would never stop."""
    count = 0
    if what == Measure.ONCE:
        count = 1
    elif what == Measure.OWN_BREED:
        count = player.breeds[dog_in(player, tables, slot).breed]
    elif what == Measure.BREEDS:
        count = count_breeds(player)
    elif what == Measure.WALKED:
        count = player.walked[slot]
    elif what == Measure.NEVER_WALKED:
        count = 1 if player.walked[slot] == 0 else 0
    elif Measure.DOGS <= what <= Measure.KENNEL_WALKED:
        count = count_in_kennel(player, tables, slot, what, breed)
    elif Measure.STICKS_HELD <= what <= Measure.TOYS_HELD:
        count = player.resources[what - Measure.STICKS_HELD]
    elif what == Measure.RESOURCES_HELD:
        count = count_resources(player)
    elif what == Measure.REPUTATION:
        count = player.reputation
    elif what == Measure.LEAD_BREEDS:
        count = count_lead_breeds(player, tables)
    elif what == Measure.FIELD_DOGS:
        count = count_in_field(state, tables, breed)
    elif what == Measure.AWARDS:
        count = count_bits(awards_held(state, tables, seat, player))
    elif what == Measure.WALKERS_IN_PARK:
        count = count_bits(state.in_park & ~only(seat))
    elif what == Measure.WALKERS_HERE:
        count = count_walkers_here(state, tables, seat)
    elif what == Measure.LEFT_FIRST:
        count = 1 if player.left_first else 0
    elif what == Measure.LEFT_LAST:
        count = 1 if player.left_last else 0
    elif what == Measure.FIRST_PLAYER:
        count = 1 if state.first == seat else 0
    elif what == Measure.ROUND:
        count = state.round + 1
    return min(count, MAX_AMOUNT)


@compiled
def count_in_kennel(player: Walker, tables: PackedTables, slot: int, what: int, breed: int) -> int:
    count = 0
    for other in range(player.dog_count):
        if breed != ANY_BREED and dog_in(player, tables, other).breed != breed:
            continue
        if what == Measure.DOGS:
            count += 1
        elif what == Measure.OTHER_DOGS:
            count += other != slot
        elif what == Measure.LEAD_DOGS:
            count += has(player.lead, other)
        elif what == Measure.OTHER_LEAD_DOGS:
            count += has(player.lead & ~only(slot), other)
        elif what == Measure.HOME_DOGS:
            count += not has(player.lead, other)
        elif what == Measure.WALKED_DOGS:
            count += player.walked[other] > 0
        elif what == Measure.UNWALKED_DOGS:
            count += player.walked[other] == 0
        elif what == Measure.KENNEL_WALKED:
            count += player.walked[other]
    return count


@compiled
def count_lead_breeds(player: Walker, tables: PackedTables) -> int:
    breeds = 0
    for slot in range(player.dog_count):
        if has(player.lead, slot):
            breeds |= only(dog_in(player, tables, slot).breed)
    return count_bits(breeds)


@compiled
def count_in_field(state: State, tables: PackedTables, breed: int) -> int:
    dogs = 0
    for slot in range(tables.field_size):
        if state.field[slot] != NONE:
            dogs += breed in (ANY_BREED, tables.dogs[state.field[slot]].breed)
    return dogs


@compiled
def count_walkers_here(state: State, tables: PackedTables, seat: int) -> int:
    place, others = state.walkers[seat].place, 0
    for other in range(tables.walkers):
        others += other != seat and place != EXIT and state.walkers[other].place == place
    return others


@compiled
def awards_held(state: State, tables: PackedTables, seat: int, player: Walker) -> int:
    """Return the set of breeds whose award the player wins. That takes a dog, and a tie shares an award in full."""
    return to_bits(I32x16.load(player.breeds) >= maximum(most_among_rivals(state, tables, seat), 1))
