"""The dogs' abilities, which moments and gains trigger. docs/reference/abilities.md gives their order.

A turn is one movement, one dog's placing, or one player's share of another moment. Each Kennel slot acts once in a
turn, and only one newcomer may bring Swaps or Scouts. So every chain of abilities ends.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.events import report_end, report_start
from sim.games.dogpark.model.counts import count_resources, dogs_triggered
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.limits import MAX_AMOUNT
from sim.games.dogpark.model.packed_tables import Ability, PackedTables
from sim.games.dogpark.model.state import Decision, State, Walker, ask, dog_in, next_in_turn
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain, Measure, When
from sim.games.dogpark.rules.gains import give, trigger_abilities
from sim.games.dogpark.rules.measures import ability_yield, is_in_place, measure, meets_need


@compiled
def start_turn(state: State) -> None:
    """Start a turn, in which every dog may act again."""
    state.fired, state.newcomer_acted = 0, False


@compiled
def trigger_next_player(state: State, moment: int) -> bool:
    """Trigger the dogs of the next player who has any for this moment. Return False once there is no such player."""
    while has(state.triggers, moment) and state.turn < state.seats:
        player = state.walkers[next_in_turn(state)]
        if has(player.triggers, moment) and (moment != When.SET_OUT or player.lead != 0):
            start_turn(state)
            state.newcomer = player.dog_count - 1
            trigger_abilities(state, moment)
            return True
    return False


@compiled
def resolve_triggers(state: State, tables: PackedTables) -> None:
    """Use the triggered abilities in the Kennel's order.

    One with a price waits to be offered. What the others give may trigger further abilities.
    """
    player = state.walkers[state.actor]
    triggered = dogs_triggered(player, tables, state.owed.triggers)
    state.owed.triggers = 0
    while triggered != 0:
        slot, triggered = lowest_bit(triggered), without_lowest(triggered)
        ability = dog_in(player, tables, slot).ability
        if not may_act(state, player, ability, slot):
            continue
        if ability.price > 0:
            state.owed.offers |= only(slot)
        elif meets_need(state, tables, state.actor, player, slot):
            mark_as_acted(state, ability, slot)
            use_ability(state, tables, slot)


@compiled
def mark_as_acted(state: State, ability: Ability, slot: int) -> None:
    state.fired |= only(slot)
    state.newcomer_acted |= ability.when == When.ACQUIRED and gives_action(ability)


@compiled
def may_act(state: State, player: Walker, ability: Ability, slot: int) -> bool:
    """Say whether a triggered dog is where it must be, and has not used up its turn."""
    if ability.when == When.ACQUIRED:
        return slot == state.newcomer and not (state.newcomer_acted and gives_action(ability))
    if ability.when == When.PLACED:
        return slot == state.newcomer
    return is_in_place(player, ability, slot) and not has(state.fired, slot)


@compiled
def gives_action(ability: Ability) -> bool:
    return Gain.SCOUT <= ability.gives <= Gain.SWAP


@compiled
def use_ability(state: State, tables: PackedTables, slot: int) -> None:
    """Give the actor what the dog's ability gives."""
    report_start(Event.ABILITY, slot)
    player = state.walkers[state.actor]
    amount = ability_yield(state, tables, state.actor, player, slot)
    gives = dog_in(player, tables, slot).ability.gives
    if gives == Gain.WALKED:
        player.walked[slot] = max(player.walked[slot], min(player.walked[slot] + amount, MAX_AMOUNT))
    else:
        give(state, gives, amount)
    report_end(Event.ABILITY)


@compiled
def can_pay(player: Walker, ability: Ability) -> bool:
    """Say whether the player can pay for an ability.

    The exchange of two resources for one is for walking costs only.
    """
    if ability.pays < RESOURCE_KINDS:
        return player.resources[ability.pays] >= ability.price
    return (player.reputation if ability.pays == Gain.REPUTATION else count_resources(player)) >= ability.price


@compiled
def count_after_paying(state: State, tables: PackedTables, slot: int, price: int) -> int:
    """Return the most that the actor's dog can count, once so much more of its price is paid."""
    player = state.walkers[state.actor]
    ability = dog_in(player, tables, slot).ability
    kind = ability.per - Measure.STICKS_HELD
    if 0 <= kind < RESOURCE_KINDS and ability.pays == kind:
        return min(player.resources[kind] - price, MAX_AMOUNT)
    if 0 <= kind < RESOURCE_KINDS and ability.pays == Gain.ANY:
        return min(player.resources[kind], count_resources(player) - price, MAX_AMOUNT)
    if ability.per == Measure.RESOURCES_HELD and ability.pays != Gain.REPUTATION:
        return min(count_resources(player) - price, MAX_AMOUNT)
    if ability.per == Measure.REPUTATION and ability.pays == Gain.REPUTATION:
        return min(player.reputation - price, MAX_AMOUNT)
    return measure(state, tables, state.actor, player, slot, ability.per)


@compiled
def offer_ability(state: State, tables: PackedTables) -> None:
    """Offer the first waiting ability that could act now. So one's gain can pay for another, or meet its need."""
    player, waiting = state.walkers[state.actor], state.owed.offers
    while waiting != 0:
        slot, waiting = lowest_bit(waiting), without_lowest(waiting)
        ability = dog_in(player, tables, slot).ability
        is_ready = can_pay(player, ability) and meets_need(state, tables, state.actor, player, slot)
        if is_ready and count_after_paying(state, tables, slot, ability.price) > 0:
            mark_as_acted(state, ability, slot)
            state.owed.offers &= ~only(slot)
            state.acting = slot
            ask(state, Decision.ABILITY, state.actor)
            return
    state.owed.offers = 0


@compiled
def buy_ability(state: State, tables: PackedTables) -> None:
    """Take a named price, or owe one that is paid in any resources."""
    player = state.walkers[state.actor]
    ability = dog_in(player, tables, state.acting).ability
    state.paying_for_ability = True
    if ability.pays < RESOURCE_KINDS:
        player.resources[ability.pays] -= ability.price
    elif ability.pays == Gain.REPUTATION:
        player.reputation -= ability.price
    else:
        state.owed.payment = ability.price
