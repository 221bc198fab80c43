"""Phase 2, Selection: paying for dogs and putting them on the Lead, one player after another."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import I32x16, minimum, to_bits
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.events import report, report_end, report_start
from sim.games.dogpark.model.counts import count_resources, dogs_at_home
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.history import note_free_dog, note_next_dog_freed
from sim.games.dogpark.model.moves import MoveKind, add_move_if, move_of
from sim.games.dogpark.model.packed_tables import PackedTables, Resources
from sim.games.dogpark.model.state import (
    NONE,
    Decision,
    State,
    Step,
    Walker,
    ask,
    begin_step,
    dog_in,
    forecast_now,
    in_turn,
    next_in_turn,
    park_now,
)
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Effect, When
from sim.games.dogpark.rules.abilities import start_turn, use_ability
from sim.games.dogpark.rules.gains import favours, pay_forecast


@compiled
def open_selection(state: State, tables: PackedTables) -> None:
    """Let each player in turn take the Location Bonuses that a Forecast grants."""
    forecast = forecast_now(state, tables)
    if forecast.effect == Effect.PARK_BONUS and park_now(state, tables).takeable != 0 and state.turn < state.seats:
        player = state.walkers[next_in_turn(state)]
        report_start(Event.FORECAST)
        state.owed.park_bonuses = forecast.amount * player.breeds[forecast.breed]
        report_end(Event.FORECAST)
    else:
        begin_step(state, Step.SELECTION_ABILITIES)


@compiled
def select(state: State, tables: PackedTables) -> None:
    """Ask the next player to fill the Lead. After the last, give resources to each player who could walk no dog."""
    while state.turn < state.seats:
        seat = in_turn(state, state.turn)
        if can_place_any(state, tables, state.walkers[seat]):
            ask(state, Decision.LEAD, seat)
            return
        set_out(state)
    report_start(Event.SITTING_OUT)
    for seat in range(state.seats):
        player = state.walkers[seat]
        if player.lead == 0 and not can_place_any(state, tables, player):
            for kind in range(RESOURCE_KINDS):
                player.resources[kind] += tables.sit_out_resources[kind]
    report_end(Event.SITTING_OUT)
    begin_step(state, Step.SETTING_OUT)


@compiled
def set_out(state: State) -> None:
    """End the current player's Selection."""
    state.next_dog_free = False
    state.turn += 1


@compiled
def can_place_any(state: State, tables: PackedTables, player: Walker) -> bool:
    has_room = count_bits(player.lead) < forecast_now(state, tables).lead_size
    return has_room * dogs_to_place(state, tables, player) != 0


@compiled
def dogs_to_place(state: State, tables: PackedTables, player: Walker) -> int:
    """Return the set of Kennel slots whose dogs could go on the Lead next."""
    if state.next_dog_free:
        return dogs_at_home(player)
    return dogs_at_home(player) & affordable_with(player, tables, player.resources)


@compiled
def affordable_with(player: Walker, tables: PackedTables, held: Resources) -> int:
    """Return the set of Kennel slots, empty ones too, whose cost these resources would cover, with the exchange."""
    missing, spare = I32x16.splat(0), I32x16.splat(0)
    for kind in range(RESOURCE_KINDS):
        cost = I32x16.load(player.costs[kind])
        paid = minimum(cost, held[kind])
        missing, spare = missing + cost - paid, spare + held[kind] - paid
    return to_bits(spare >= tables.rules.exchange_rate * missing)


@compiled
def list_lead_choices(state: State, tables: PackedTables, moves: Moves) -> None:
    player = state.walkers[state.actor]
    slots = dogs_to_place(state, tables, player)
    for slot in range(player.dog_count):
        add_move_if(moves, move_of(MoveKind.PLACE, slot, 0), has(slots, slot))
    add_move_if(moves, move_of(MoveKind.SET_OUT, 0, 0), count_bits(player.lead) >= tables.rules.min_lead)


@compiled
def place_dog(state: State, tables: PackedTables, slot: int) -> None:
    """Start to pay for a dog. Each required resource that is held must be paid; only missing ones are exchanged for."""
    player = state.walkers[state.actor]
    missing = 0
    if state.next_dog_free:
        report(Event.FREE_DOG)
        note_free_dog(state, tables, slot)
    else:
        dog = dog_in(player, tables, slot)
        for kind in range(RESOURCE_KINDS):
            paid = min(dog.cost[kind], player.resources[kind])
            player.resources[kind] -= paid
            missing += dog.cost[kind] - paid
    state.placing = slot
    state.paying_for_ability = False
    state.owed.payment = tables.rules.exchange_rate * missing
    collect_payment(state, tables)


@compiled
def is_paying_for_dog(state: State) -> bool:
    """Say whether the payment being asked for is a dog's walking cost. That dog is not yet on the Lead."""
    return state.ask == Decision.PAYMENT and not state.paying_for_ability


@compiled
def list_payments(state: State, moves: Moves) -> None:
    for kind in range(RESOURCE_KINDS):
        add_move_if(moves, move_of(MoveKind.PAY, kind, 0), state.walkers[state.actor].resources[kind] > 0)


@compiled
def pay_resource(state: State, tables: PackedTables, kind: int) -> None:
    state.walkers[state.actor].resources[kind] -= 1
    state.owed.payment -= 1
    collect_payment(state, tables)


@compiled
def collect_payment(state: State, tables: PackedTables) -> None:
    """Ask for the next resource owed or, once all is paid, hand over what it bought."""
    player = state.walkers[state.actor]
    if state.owed.payment == count_resources(player):  # it takes everything, so there is nothing to choose
        state.owed.payment = 0
        for kind in range(RESOURCE_KINDS):
            player.resources[kind] = 0
    if state.owed.payment > 0:
        ask(state, Decision.PAYMENT, state.actor)
    elif state.paying_for_ability:
        use_ability(state, tables, state.acting)
    else:
        put_on_lead(state, tables, state.placing)


@compiled
def put_on_lead(state: State, tables: PackedTables, slot: int) -> None:
    """Put a dog that is paid for on the Lead, with a Walked token."""
    player = state.walkers[state.actor]
    dog = dog_in(player, tables, slot)
    forecast = forecast_now(state, tables)
    player.lead |= only(slot)
    player.walked[slot] += 1
    state.next_dog_free = favours(forecast, Effect.NEXT_DOG_FREE, dog.breed)
    note_next_dog_freed(state, NONE)
    if favours(forecast, Effect.PLACED, dog.breed):
        pay_forecast(state, forecast, 1)
    start_turn(state)
    state.newcomer = slot
    state.owed.triggers |= dog.triggers & only(When.PLACED)
