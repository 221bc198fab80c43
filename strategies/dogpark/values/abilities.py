"""Values unusual dogs: those whose ability `DogFeatures` cannot restate as a sum, such as any with a condition.

A Kennel's ability value is the expected value of all that these dogs will still bring. A dog, a Lead or a resource is
worth the change that it makes to that value, so the heuristic leans towards whatever these dogs count.
"""

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import Record
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import EXIT, Dog, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, ability_in, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain, Measure, When, Where
from sim.games.dogpark.rules.abilities import can_pay
from sim.games.dogpark.rules.measures import is_in_place
from strategies.dogpark.features import Occasion, is_plain_collector
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.estimates import (
    WALK_SHARE,
    AbilityUse,
    aim_use,
    chance_of_need,
    chance_of_needs,
    estimate_assigned,
    estimate_count,
    estimate_groups,
    schedule_use,
)
from strategies.dogpark.values.goals import worth_of_one
from strategies.dogpark.values.outlook import Outlook, price_single_gains
from strategies.dogpark.values.walks import walking_worth

HOME_SHARE = 0.7
"""A dog that acts at home is expected to stay there in this share of the rounds to come."""
ABLE_TO_PAY = 0.75
DIMINISHING_RETURN = 0.15
"""Each further resource or action in one gain loses worth at this rate."""
BETTER_SPACE = 1.5
"""When another space is worth taking, it gives about this many points more than the Walker's own."""


class PlayerCopy(Record):
    """A copy of the mover, in which a change can be tried."""

    player: Walker


@compiled
def ability_value(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker) -> float:
    """Return the expected value of all that the abilities of the player's unusual dogs will still bring."""
    worth = 0.0
    for slot in range(player.dog_count):
        if lookups.features[player.dogs[slot]].unusual:
            worth += ability_value_of_dog(state, tables, lookups, outlook, player, slot)
    if has(outlook.unusual, MAX_KENNEL):
        worth += solo_conditions_value(state, tables, lookups, outlook, player)
    return worth


@compiled
def solo_conditions_value(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker
) -> float:
    """Return what is at stake on the Solo Objective's conditions, times their chances. Any one dog may meet each."""
    conditions, use, worth = tables.solo_objectives[state.solo_objective].conditions, AbilityUse(), 0.0
    schedule_use(state, tables, outlook, Step.HOME_TIME_ABILITIES, tables.rules.rounds - 1, use)
    for index in range(conditions.count):
        best = 0.0
        for slot in range(max(1, player.dog_count)):
            use.slot = slot
            best = max(best, chance_of_need(state, tables, lookups, player, use, conditions.each[index]))
        worth += lookups.weights.solo_stake * best
    return worth


@compiled
def ability_value_of_dog(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, slot: int
) -> float:
    """Return one dog's ability value. If its ability counts its Walked tokens, never walking it may be better."""
    use = AbilityUse()
    use.slot = slot
    worth = uses_to_come(state, tables, lookups, outlook, player, use)
    if player.walked[slot] > 0 or outlook.selections == 0 or not needs_own_tokens(dog_in(player, tables, slot)):
        return worth
    # The dog's other worth counts on a first walk. Staying home forgoes that, and meets every Home Time's loss.
    if state.step == Step.SELECTION:
        burden = (1 - lookups.weights.later_penalty) * outlook.penalty_later
    else:
        burden = walking_worth(player, tables, lookups, outlook, player.dogs[slot], 0, 1)
        burden += outlook.penalty_now + outlook.penalty_later
    use.stays_home = True
    return max(worth, uses_to_come(state, tables, lookups, outlook, player, use) - burden)


@compiled
def needs_own_tokens(dog: Dog) -> bool:
    """Say whether a dog that need not be on the Lead has a condition on its own Walked tokens."""
    for index in range(dog.row_count):
        conditions = dog.rows[index].conditions
        for each in range(conditions.count * (dog.rows[index].where != Where.LEAD)):
            if Measure.WALKED <= conditions.each[each].needs <= Measure.NEVER_WALKED:
                return True
    return False


@compiled
def uses_to_come(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, use: AbilityUse
) -> float:
    """Return the expected value of a dog's uses in the rounds that remain."""
    features, worth = lookups.features[player.dogs[use.slot]], 0.0
    for index in range(features.occasion_count):
        occasion = features.occasions[index]
        aim_use(player, tables, use.slot, occasion.index, occasion.when, use)
        for round_ in range(tables.rules.rounds - 1 if use.when == When.END else state.round, tables.rules.rounds):
            uses = uses_in_round(state, tables, player, use, occasion, round_)
            if uses > 0:
                schedule_use(state, tables, outlook, occasion.step, round_, use)
                worth += uses * worth_of_use(state, tables, lookups, outlook, player, use)
    return worth


@compiled
def uses_in_round(
    state: State, tables: PackedTables, player: Walker, use: AbilityUse, occasion: Occasion, round_: int
) -> float:
    """Return how many times an ability row is still expected to act at one of its moments in a round."""
    ability, uses = ability_in(player, tables, use.row), occasion.uses
    if round_ == state.round and use.when != When.END:
        is_done = use.when == When.PLACED and has(state.walkers[state.mover].lead, use.slot)
        is_planned = ability.gives == Gain.NEXT_DOG_FREE and state.step == Step.SELECTION  # by `lead_sets.py`
        is_lasting = occasion.step == Step.SELECTION or occasion.step == Step.WALKING
        uses *= occasion.step + is_lasting > state.step and not is_done and not is_planned
    if round_ == state.round and state.step >= Step.SELECTION:
        uses *= has(player.lead, use.slot) if use.when == When.PLACED else is_in_place(player, ability, use.slot)
    elif (ability.where != Where.ANYWHERE or use.when == When.PLACED) and not use.stays_home:
        uses *= HOME_SHARE if ability.where == Where.HOME else WALK_SHARE
    return uses


@compiled
def worth_of_use(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, use: AbilityUse
) -> float:
    """Return the expected value of one use of an ability, less its price."""
    ability = ability_in(player, tables, use.row)
    likelihood = chance_of_needs(state, tables, lookups, player, use, ability.conditions)
    if is_plain_collector(dog_in(player, tables, use.slot)):  # its features count the points, so only the risk is left
        return (likelihood - 1) * min(ability.amount * player.resources[ability.per], ability.cap)
    if ability.per <= Measure.ANY:
        groups = estimate_groups(estimate_assigned(tables, outlook, player, use), ability.every, False)
        kept_share = ability.every / (max(1, ability.amount) * tables.rules.resources_per_point)
        return likelihood * min(ability.amount * groups, ability.cap) * max(0.0, 1 - kept_share)
    count = estimate_count(state, tables, lookups, player, use, ability.per, ability.breed)
    groups = estimate_groups(count, ability.every, use.selections + use.recruits == 0)
    amount = min(ability.amount * groups, ability.cap)
    worth = gift_worth(tables, lookups, outlook, player, use, amount)
    if ability.price > 0:
        unit = unit_worth(tables, outlook, use, ability.pays)
        for kind in range(RESOURCE_KINDS * (ability.pays == Gain.ANY)):
            unit = min(unit, unit_worth(tables, outlook, use, kind))
        is_known = use.selections == 0 and use.when == When.PLACED
        worth = max(0.0, worth - ability.price * unit) * (1.0 * can_pay(player, ability) if is_known else ABLE_TO_PAY)
    return likelihood * worth


@compiled
def worth_of_use_now(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, slot: int, index: int
) -> float:
    """Return the expected value of using one row of the ability of the dog in this slot now."""
    use = AbilityUse()
    aim_use(player, tables, slot, index, dog_in(player, tables, slot).rows[index].when, use)
    use.round = state.round
    return worth_of_use(state, tables, lookups, outlook, player, use)


@compiled
def gift_worth(
    tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, use: AbilityUse, amount: float
) -> float:
    """Return the worth of this amount of what an ability gives."""
    gives = ability_in(player, tables, use.row).gives
    if gives == Gain.NEXT_DOG_FREE:
        return lookups.weights.free_dog
    if gives >= Gain.SPACE_AHEAD:
        return BETTER_SPACE
    if gives == Gain.FREE_LANDING:
        return lookups.weights.free_landing
    if gives == Gain.WALKED:
        is_first = player.walked[use.slot] == 0 and use.selections == 0
        spared = is_first * (outlook.penalty_now + lookups.weights.later_penalty * outlook.penalty_later)
        return min(amount, 1.0) * spared + amount * worth_of_one(outlook.tokens)
    glut = (gives != Gain.REPUTATION) * DIMINISHING_RETURN * max(0.0, amount - 1)
    return amount * unit_worth(tables, outlook, use, gives) / (1 + glut)


@compiled
def unit_worth(tables: PackedTables, outlook: Outlook, use: AbilityUse, what: int) -> float:
    """Return the worth of one of a gain. A resource that comes after the last Selection can only be scored."""
    if what == Gain.REPUTATION:
        return 1.0
    if 0 < outlook.selections <= use.selections and not Gain.SCOUT <= what <= Gain.SWAP:
        return 1 / tables.rules.resources_per_point + outlook.collector_rate[what % RESOURCE_KINDS] / 2
    return outlook.gain_worth[what]


@compiled
def ability_value_gained(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, tokens: int
) -> float:
    """Return the ability value that one more dog adds, with what it does on arriving."""
    copy = PlayerCopy()
    copy.player = state.walkers[state.mover]
    player, breed = copy.player, tables.dogs[card].breed
    slot = min(player.dog_count, MAX_KENNEL - 1)
    player.dogs[slot], player.walked[slot], player.dog_count = card, tokens, slot + 1
    player.breeds[breed] += 1
    worth = ability_value(state, tables, lookups, outlook, player) - outlook.ability_value
    for index in range(tables.dogs[card].row_count):
        if has(tables.dogs[card].rows[index].triggers, When.ACQUIRED):
            worth += worth_of_use_now(state, tables, lookups, outlook, player, slot, index)
    return worth


@compiled
def ability_value_lost(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, slot: int) -> float:
    """Return the ability value that is lost with the dog in this slot, which is not on the Lead."""
    copy = PlayerCopy()
    copy.player = state.walkers[state.mover]
    player, last = copy.player, copy.player.dog_count - 1
    player.breeds[dog_in(player, tables, slot).breed] -= 1
    player.dogs[slot], player.walked[slot], player.dog_count = player.dogs[last], player.walked[last], last
    player.lead = (player.lead | has(player.lead, last) * only(slot)) & ~only(last)
    return outlook.ability_value - ability_value(state, tables, lookups, outlook, player)


@compiled
def ability_value_on_leaving(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, first: bool, last: bool
) -> float:
    """Return the ability value if the mover left the Park now, as the first, the last or neither."""
    copy = PlayerCopy()
    copy.player = state.walkers[state.mover]
    copy.player.place, copy.player.left_first, copy.player.left_last = EXIT, first, last
    return ability_value(state, tables, lookups, outlook, copy.player)


@compiled
def add_ability_values(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Add to the outlook the mover's ability value, and what one more of each resource would add to it."""
    copy = PlayerCopy()
    copy.player = state.walkers[state.mover]
    player = copy.player
    before = ability_value(state, tables, lookups, outlook, player)
    for kind in range(RESOURCE_KINDS):
        player.resources[kind] += 1
        outlook.for_dogs[kind] = ability_value(state, tables, lookups, outlook, player) - before
        player.resources[kind] -= 1
    price_single_gains(player, lookups, outlook)
    outlook.ability_value = ability_value(state, tables, lookups, outlook, player)
