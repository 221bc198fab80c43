"""Phase 3, Walking: movement through the Park, for players and Auto Walkers."""

from sim.core.bits import has, only, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves, add_move
from sim.core.primitives import count_bits, lowest_bit
from sim.games.dogpark.abilities import start_turn
from sim.games.dogpark.gains import cue, cue_while_walking, give, lose_reputation
from sim.games.dogpark.kennel import dogs_cued
from sim.games.dogpark.measures import is_in_place, meets_need
from sim.games.dogpark.moves import Do, add_move_if, move_of
from sim.games.dogpark.parts import ENTRANCE, EXIT, Park, Parts
from sim.games.dogpark.recruitment import roll_die
from sim.games.dogpark.state import Ask, State, Step, ask, begin, dog_in, next_in_turn, park_now
from sim.games.dogpark.words import Gain, When


@compiled
def enter_park(state: State, parts: Parts) -> None:
    for seat in range(parts.walkers):
        state.walkers[seat].place = ENTRANCE
        if seat >= state.seats or state.walkers[seat].lead != 0:
            state.in_park |= only(seat)
    state.entered_alone = count_bits(state.in_park) == 1
    state.leaving_taken = 0
    begin(state, Step.WALKING)


@compiled
def walk_on(state: State, parts: Parts) -> None:
    """After each whole movement: end the phase, or start the next Walker's."""
    start_turn(state)
    players_in_park = state.in_park & (only(state.seats) - 1)
    last_one_left = count_bits(state.in_park) == 1 and not state.entered_alone
    if players_in_park == 0 or last_one_left:
        if players_in_park != 0:
            state.actor = lowest_bit(players_in_park)
            lose_reputation(state.walkers[state.actor], parts.rules.last_walker_penalty)
            go_out(state)
        state.in_park = 0
        begin(state, Step.HOME_TIME)
        return
    seat = next_walker_in_park(state, parts)
    if seat < state.seats:
        ask(state, Ask.MOVEMENT, seat)
    else:
        roll_for_auto_walker(state, parts)


@compiled
def next_walker_in_park(state: State, parts: Parts) -> int:
    while True:
        if state.turn == parts.walkers:
            state.turn = 0
        if has(state.in_park, next_in_turn(state)):
            return state.actor


@compiled
def list_movements(state: State, parts: Parts, moves: Moves) -> None:
    places = park_now(state, parts).one_movement[state.walkers[state.actor].place]
    spaces = places & ~only(EXIT)
    while spaces != 0:
        add_move(moves, move_of(Do.WALK, lowest_bit(spaces), 0))
        spaces = without_lowest(spaces)
    if has(places, EXIT):
        for bonus in range(parts.leaving_count):
            add_move_if(moves, move_of(Do.LEAVE, bonus, 0), not has(state.leaving_taken, bonus))


@compiled
def occupied_spaces(state: State, parts: Parts) -> int:
    spaces = 0
    for seat in range(parts.walkers):
        spaces |= only(state.walkers[seat].place)
    return spaces


@compiled
def lands_free(state: State, parts: Parts, seat: int) -> bool:
    """Whether a dog waives the price of an occupied space."""
    player = state.walkers[seat]
    cued = dogs_cued(player, parts, only(When.OCCUPIED)) if has(player.cues, When.OCCUPIED) else 0
    while cued != 0:
        slot, cued = lowest_bit(cued), without_lowest(cued)
        ability = dog_in(player, parts, slot).ability
        waives = ability.gives == Gain.FREE_LANDING and is_in_place(player, ability, slot)
        if waives and meets_need(state, parts, seat, player, slot):
            return True
    return False


@compiled
def walk_to(state: State, parts: Parts, space: int) -> None:
    player = state.walkers[state.actor]
    occupied = has(occupied_spaces(state, parts), space)
    player.place = space
    cue_while_walking(state, only(When.LANDING) | occupied * only(When.OCCUPIED))
    if not occupied or lands_free(state, parts, state.actor):
        claim_space(state, parts)
    elif player.reputation >= parts.rules.occupied_price:
        ask(state, Ask.OCCUPIED, state.actor)


@compiled
def pay_to_land(state: State, parts: Parts) -> None:
    lose_reputation(state.walkers[state.actor], parts.rules.occupied_price)
    claim_space(state, parts)


@compiled
def claim_space(state: State, parts: Parts) -> None:
    """The location reward and any Location Bonus."""
    space = state.walkers[state.actor].place
    reward = parts.rewards[space]
    bonus = park_now(state, parts).bonuses[space]
    give(state, reward.gives, reward.amount)
    give(state, bonus.gives, bonus.amount)


@compiled
def go_out(state: State) -> None:
    """The actor leaves the Park, by the exit or as the last one in it."""
    walker = state.walkers[state.actor]
    state.in_park &= ~only(state.actor)
    walker.left_first, walker.left_last = state.leaving_taken == 0, state.in_park == 0
    if state.actor < state.seats:
        cue(state, When.LEAVE)


@compiled
def stand_on_leaving_bonus(state: State, bonus: int) -> None:
    state.walkers[state.actor].place = EXIT
    go_out(state)
    state.leaving_taken |= only(bonus)
    state.leaving_bonus = bonus


@compiled
def leave_park(state: State, parts: Parts, bonus: int) -> None:
    stand_on_leaving_bonus(state, bonus)
    if parts.leaving[bonus].swap:
        ask(state, Ask.LEAVING_SWAP, state.actor)
    else:
        give(state, Gain.REPUTATION, parts.leaving[bonus].reputation)


@compiled
def places_after(park: Park, place: int, steps: int) -> int:
    """The set of places exactly so many steps on. Steps beyond the exit are lost."""
    places = only(place)
    for _ in range(steps):
        further = 0
        while places != 0:
            further |= park.one_step[lowest_bit(places)]
            places = without_lowest(places)
        places = further
    return places


@compiled
def roll_for_auto_walker(state: State, parts: Parts) -> None:
    """The first player, even if sitting out, picks the branch after seeing the roll."""
    state.roll = roll_die(state, parts)
    places = places_after(park_now(state, parts), state.walkers[state.actor].place, state.roll)
    if count_bits(places) == 1:
        move_auto_walker(state, lowest_bit(places))
    else:
        state.ask = Ask.BRANCH
        state.mover = state.first


@compiled
def list_branches(state: State, parts: Parts, moves: Moves) -> None:
    places = places_after(park_now(state, parts), state.walkers[state.actor].place, state.roll)
    while places != 0:
        add_move(moves, move_of(Do.STEER, lowest_bit(places), 0))
        places = without_lowest(places)


@compiled
def move_auto_walker(state: State, place: int) -> None:
    if place == EXIT:
        stand_on_leaving_bonus(state, lowest_bit(~state.leaving_taken))
    else:
        state.walkers[state.actor].place = place
