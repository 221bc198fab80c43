"""Phase 3, Walking: movement through the Park, for players and Auto Walkers."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.events import report, report_end, report_start
from sim.games.dogpark.model.counts import dogs_triggered
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.history import note_free_landing, note_landing, note_space_claimed, note_turn, note_walks
from sim.games.dogpark.model.moves import MoveKind, add_move_if, move_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, PackedTables
from sim.games.dogpark.model.places import occupied_spaces, places_after
from sim.games.dogpark.model.state import (
    NONE,
    Decision,
    State,
    Step,
    ask,
    begin_step,
    dog_in,
    next_in_turn,
    park_now,
    row_at,
)
from sim.games.dogpark.model.vocabulary import Gain, When
from sim.games.dogpark.rules.abilities import start_turn
from sim.games.dogpark.rules.gains import claim_space, give, lose_reputation, trigger_abilities, trigger_while_walking
from sim.games.dogpark.rules.measures import is_in_place, meets_needs
from sim.games.dogpark.rules.other_spaces import offer_other_spaces
from sim.games.dogpark.rules.recruitment import roll_die


@compiled
def enter_park(state: State, tables: PackedTables) -> None:
    """Start Walking with the Auto Walkers and every player who has a dog on the Lead."""
    for seat in range(tables.walkers):
        state.walkers[seat].place = ENTRANCE
        if seat >= state.seats or state.walkers[seat].lead != 0:
            state.in_park |= only(seat)
    state.entered_alone = count_bits(state.in_park) == 1
    state.leaving_taken = 0
    note_walks(state, count_bits(state.in_park & (only(state.seats) - 1)))
    begin_step(state, Step.WALKING)


@compiled
def walk_on(state: State, tables: PackedTables) -> None:
    """Start the next Walker's movement, or end the phase when no player is left or only one Walker is."""
    start_turn(state)
    players_in_park = state.in_park & (only(state.seats) - 1)
    last_one_left = count_bits(state.in_park) == 1 and not state.entered_alone
    if players_in_park == 0 or last_one_left:
        if players_in_park != 0:
            state.actor = lowest_bit(players_in_park)
            report_start(Event.LAST_WALKER_PENALTY, state.actor, tables.rules.last_walker_penalty)
            lose_reputation(state.walkers[state.actor], tables.rules.last_walker_penalty)
            report_end(Event.LAST_WALKER_PENALTY)
            go_out(state)
        state.in_park = 0
        begin_step(state, Step.HOME_TIME)
        return
    seat = next_walker_in_park(state, tables)
    if seat < state.seats:
        note_turn(state)
        ask(state, Decision.MOVEMENT, seat)
    else:
        roll_for_auto_walker(state, tables)


@compiled
def next_walker_in_park(state: State, tables: PackedTables) -> int:
    while True:
        if state.turn == tables.walkers:
            state.turn = 0
        if has(state.in_park, next_in_turn(state)):
            return state.actor


@compiled
def list_movements(state: State, tables: PackedTables, moves: Moves) -> None:
    places = park_now(state, tables).one_movement[state.walkers[state.actor].place]
    spaces = places & ~only(EXIT)
    while spaces != 0:
        add_move(moves, move_of(MoveKind.WALK, lowest_bit(spaces), 0))
        spaces = without_lowest(spaces)
    if has(places, EXIT):
        for bonus in range(tables.leaving_count):
            add_move_if(moves, move_of(MoveKind.LEAVE, bonus, 0), not has(state.leaving_taken, bonus))


@compiled
def lands_free(state: State, tables: PackedTables, seat: int) -> bool:
    """Say whether one of the player's dogs waives the price of an occupied space."""
    return dog_that_lands_free(state, tables, seat) != NONE


@compiled
def dog_that_lands_free(state: State, tables: PackedTables, seat: int) -> int:
    """Return the slot of the player's first dog that waives the price of an occupied space, or NONE."""
    player = state.walkers[seat]
    triggered = dogs_triggered(player, tables, only(When.OCCUPIED)) if has(player.triggers, When.OCCUPIED) else 0
    while triggered != 0:
        slot, triggered = lowest_bit(triggered), without_lowest(triggered)
        for index in range(dog_in(player, tables, slot).row_count):
            ability = dog_in(player, tables, slot).rows[index]
            waives = ability.gives == Gain.FREE_LANDING and is_in_place(player, ability, slot)
            if waives and meets_needs(state, tables, seat, player, row_at(slot, index)):
                return slot
    return NONE


@compiled
def walk_to(state: State, tables: PackedTables, space: int) -> None:
    """Move the actor to a space, and use it unless a dog offers another space's gains in its place."""
    player = state.walkers[state.actor]
    occupied = has(occupied_spaces(state, tables), space)
    player.place = space
    note_landing(state, space)
    trigger_while_walking(state, only(When.LANDING) | occupied * only(When.OCCUPIED))
    if not (has(player.triggers, When.BEFORE_SPACE) and offer_other_spaces(state, tables)):
        use_own_space(state, tables, occupied)


@compiled
def use_own_space(state: State, tables: PackedTables, occupied: bool) -> None:
    """Give the actor the gains of its space. An occupied one has a price, unless a dog waives that."""
    player = state.walkers[state.actor]
    waiving = dog_that_lands_free(state, tables, state.actor) if occupied else NONE
    is_free = not occupied or waiving != NONE
    report(Event.LANDED, occupied, is_free)
    if waiving != NONE:
        note_free_landing(state, tables, waiving)
    if is_free:
        claim_own_space(state, tables)
    elif player.reputation >= tables.rules.occupied_price:
        ask(state, Decision.OCCUPIED, state.actor)


@compiled
def pay_to_land(state: State, tables: PackedTables) -> None:
    report_start(Event.LANDING_PAID)
    lose_reputation(state.walkers[state.actor], tables.rules.occupied_price)
    report_end(Event.LANDING_PAID)
    claim_own_space(state, tables)


@compiled
def claim_own_space(state: State, tables: PackedTables) -> None:
    claim_space(state, tables, state.walkers[state.actor].place)
    note_space_claimed(state, tables, state.walkers[state.actor].place)


@compiled
def go_out(state: State) -> None:
    """Take the actor out of the Park, by the exit or as the last one in it."""
    walker = state.walkers[state.actor]
    state.in_park &= ~only(state.actor)
    walker.left_first, walker.left_last = state.leaving_taken == 0, state.in_park == 0
    if state.actor < state.seats:
        trigger_abilities(state, When.LEAVE)


@compiled
def stand_on_leaving_bonus(state: State, bonus: int) -> None:
    state.walkers[state.actor].place = EXIT
    go_out(state)
    state.leaving_taken |= only(bonus)
    state.leaving_bonus = bonus


@compiled
def leave_park(state: State, tables: PackedTables, bonus: int) -> None:
    """Leave by a Leaving Bonus, and take its Reputation or decide on its Swap."""
    stand_on_leaving_bonus(state, bonus)
    if tables.leaving[bonus].swap:
        ask(state, Decision.LEAVING_SWAP, state.actor)
    else:
        give(state, Gain.REPUTATION, tables.leaving[bonus].reputation)


@compiled
def roll_for_auto_walker(state: State, tables: PackedTables) -> None:
    """Roll for an Auto Walker and move it. At a fork the first player, even if sitting out, picks the branch."""
    state.roll = roll_die(state, tables)
    report(Event.AUTO_WALKER_ROLLED)
    places = places_after(park_now(state, tables), state.walkers[state.actor].place, state.roll)
    if count_bits(places) == 1:
        move_auto_walker(state, lowest_bit(places))
    else:
        state.ask = Decision.BRANCH
        state.mover = state.first


@compiled
def list_branches(state: State, tables: PackedTables, moves: Moves) -> None:
    places = places_after(park_now(state, tables), state.walkers[state.actor].place, state.roll)
    while places != 0:
        add_move(moves, move_of(MoveKind.STEER, lowest_bit(places), 0))
        places = without_lowest(places)


@compiled
def move_auto_walker(state: State, place: int) -> None:
    """Move an Auto Walker to a place. At the exit it takes the best Leaving Bonus that is free."""
    if place == EXIT:
        stand_on_leaving_bonus(state, lowest_bit(~state.leaving_taken))
    else:
        state.walkers[state.actor].place = place
