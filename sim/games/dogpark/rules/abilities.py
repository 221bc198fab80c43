"""The dogs' abilities, which moments and gains trigger. docs/reference/abilities.md gives their order.

A turn is one movement, one dog's placing, or one player's share of another moment. Each ability row of a Kennel
acts once in a turn, and only one newcomer may bring Swaps or Scouts. So every chain of abilities ends.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.events import report_end, report_start
from sim.games.dogpark.model.counts import count_resources, dogs_at_home, dogs_triggered
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.history import note_ability, note_next_dog_freed, note_other_space
from sim.games.dogpark.model.limits import MAX_AMOUNT, MAX_ROWS
from sim.games.dogpark.model.packed_tables import Ability, PackedTables
from sim.games.dogpark.model.state import (
    Decision,
    State,
    Walker,
    ability_in,
    ask,
    dog_in,
    forecast_now,
    next_in_turn,
    row_at,
    slot_of,
)
from sim.games.dogpark.model.vocabulary import ARRIVALS, RESOURCE_KINDS, Gain, Measure, When
from sim.games.dogpark.rules.gains import claim_space, give, trigger_abilities
from sim.games.dogpark.rules.measures import ability_yield, is_in_place, measure, meets_needs


@compiled
def start_turn(state: State) -> None:
    """Start a turn, in which every dog may act again."""
    state.fired, state.has_arrival, state.newcomer_acted = 0, False, False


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
    player, triggers, may_bring_actions = state.walkers[state.actor], state.owed.triggers, not state.newcomer_acted
    triggered = dogs_triggered(player, tables, triggers)
    state.owed.triggers = 0
    state.has_arrival |= has(triggers, When.ACQUIRED)
    while triggered != 0:
        slot, triggered = lowest_bit(triggered), without_lowest(triggered)
        for index in range(dog_in(player, tables, slot).row_count):
            ability, row = dog_in(player, tables, slot).rows[index], row_at(slot, index)
            if not may_act(state, ability, row, ability.triggers & triggers, may_bring_actions):
                continue
            if ability.price > 0:
                state.owed.offers |= only(row)
            elif meets_needs(state, tables, state.actor, player, row):
                mark_as_acted(state, ability, row)
                use_ability(state, tables, row)


@compiled
def mark_as_acted(state: State, ability: Ability, row: int) -> None:
    state.fired |= only(row)
    state.newcomer_acted |= state.has_arrival and slot_of(row) == state.newcomer and gives_action(ability)


@compiled
def may_act(state: State, ability: Ability, row: int, triggers: int, may_bring_actions: bool) -> bool:
    """Say whether a row answers these of its triggers: its dog is where it must be, and it has not used up its turn."""
    if triggers & ARRIVALS != 0 and slot_of(row) == state.newcomer:
        return has(triggers, When.PLACED) or may_bring_actions or not gives_action(ability)
    is_triggered = triggers & ~ARRIVALS != 0 and not has(state.fired, row)
    return is_triggered and is_in_place(state.walkers[state.actor], ability, slot_of(row))


@compiled
def gives_action(ability: Ability) -> bool:
    return Gain.SCOUT <= ability.gives <= Gain.SWAP


@compiled
def use_ability(state: State, tables: PackedTables, row: int) -> None:
    """Give the actor what one of the Kennel's ability rows gives."""
    player, slot = state.walkers[state.actor], slot_of(row)
    report_start(Event.ABILITY, slot)
    amount = ability_yield(state, tables, state.actor, player, row)
    gives = ability_in(player, tables, row).gives
    if gives < Gain.WALKED:
        give(state, gives, amount)
        note_ability(state, slot, gives, amount * (gives != Gain.FREE_LANDING))  # the landing itself notes that one
    elif gives == Gain.WALKED:
        player.walked[slot] = max(player.walked[slot], min(player.walked[slot] + amount, MAX_AMOUNT))
        note_ability(state, slot, gives, amount)
    elif gives == Gain.NEXT_DOG_FREE:
        if can_free_next_dog(state, tables):
            state.next_dog_free = True
            note_next_dog_freed(state, slot)
    else:
        claim_space(state, tables, state.other_space)
        note_other_space(state, tables, slot)
    report_end(Event.ABILITY)


@compiled
def can_free_next_dog(state: State, tables: PackedTables) -> bool:
    """Say whether another dog could still join the actor's Lead, and would have to be paid for."""
    player = state.walkers[state.actor]
    has_room = count_bits(player.lead) < forecast_now(state, tables).lead_size
    return has_room and dogs_at_home(player) != 0 and not state.next_dog_free


@compiled
def can_pay(player: Walker, ability: Ability) -> bool:
    """Say whether the player can pay for an ability.

    The exchange of two resources for one is for walking costs only.
    """
    if ability.pays < RESOURCE_KINDS:
        return player.resources[ability.pays] >= ability.price
    return (player.reputation if ability.pays == Gain.REPUTATION else count_resources(player)) >= ability.price


@compiled
def count_after_paying(state: State, tables: PackedTables, row: int, price: int) -> int:
    """Return the most that an ability row of the actor's can count, once so much more of its price is paid."""
    player = state.walkers[state.actor]
    ability = ability_in(player, tables, row)
    kind = ability.per - Measure.STICKS_HELD
    if 0 <= kind < RESOURCE_KINDS and ability.pays == kind:
        return min(player.resources[kind] - price, MAX_AMOUNT)
    if 0 <= kind < RESOURCE_KINDS and ability.pays == Gain.ANY:
        return min(player.resources[kind], count_resources(player) - price, MAX_AMOUNT)
    if ability.per == Measure.RESOURCES_HELD and ability.pays != Gain.REPUTATION:
        return min(count_resources(player) - price, MAX_AMOUNT)
    if ability.per == Measure.REPUTATION and ability.pays == Gain.REPUTATION:
        return min(player.reputation - price, MAX_AMOUNT)
    return measure(state, tables, state.actor, player, slot_of(row), ability.per, ability.breed)


@compiled
def offer_ability(state: State, tables: PackedTables) -> None:
    """Offer the first waiting ability that could act now. So one's gain can pay for another, or meet its need."""
    player = state.walkers[state.actor]
    for row in range(lowest_bit(state.owed.offers), player.dog_count * MAX_ROWS):
        if has(state.owed.offers, row) and is_worth_offering(state, tables, row):
            mark_as_acted(state, ability_in(player, tables, row), row)
            state.owed.offers &= ~only(row)
            state.acting = row
            ask(state, Decision.ABILITY, state.actor)
            return
    state.owed.offers = 0


@compiled
def is_worth_offering(state: State, tables: PackedTables, row: int) -> bool:
    """Say whether the actor can pay for an ability row, meets its conditions, and would get something for it."""
    player = state.walkers[state.actor]
    ability = ability_in(player, tables, row)
    if not (can_pay(player, ability) and meets_needs(state, tables, state.actor, player, row)):
        return False
    if ability.gives == Gain.NEXT_DOG_FREE:
        return can_free_next_dog(state, tables)
    return count_after_paying(state, tables, row, ability.price) >= ability.every


@compiled
def buy_ability(state: State, tables: PackedTables) -> None:
    """Take a named price, or owe one that is paid in any resources."""
    player = state.walkers[state.actor]
    ability = ability_in(player, tables, state.acting)
    state.paying_for_ability = True
    if ability.pays < RESOURCE_KINDS:
        player.resources[ability.pays] -= ability.price
    elif ability.pays == Gain.REPUTATION:
        player.reputation -= ability.price
    else:
        state.owed.payment = ability.price
