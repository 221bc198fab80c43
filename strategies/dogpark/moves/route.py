"""Rates the moves of Walking. A space is worth what it gives, what lies beyond it, and the chance to leave in time."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit, uninitialized
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, only, without_lowest
from sim.games.dogpark.model.counts import seat_of_rival
from sim.games.dogpark.model.limits import MAX_ROWS
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import EXIT, PackedTables
from sim.games.dogpark.model.places import is_shared, occupied_spaces
from sim.games.dogpark.model.state import NONE, State, ability_in, park_now
from sim.games.dogpark.model.vocabulary import Gain, When
from sim.games.dogpark.rules.other_spaces import spaces_within_range
from sim.games.dogpark.rules.walking import lands_free
from strategies.dogpark.lookups import Lookups, distances_now, gains_on
from strategies.dogpark.moves.prices import TIE, price_worth
from strategies.dogpark.moves.stops import Route, price_gains, price_later_gains, stop_worth
from strategies.dogpark.moves.swaps import SwapValues, best_swap, gains_that_allow_a_swap, value_swaps
from strategies.dogpark.values.abilities import ability_value_on_leaving
from strategies.dogpark.values.goals import chance
from strategies.dogpark.values.outlook import Outlook
from strategies.dogpark.values.tokens import add_walk_outlook
from strategies.heuristic import Ratings

TURNS_IF_ALONE = 100.0
"""The turns left to a Walker who is alone in the Park."""


@compiled
def swap_worth(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, gains: int, leaving_bonus: int
) -> float:
    """Return the worth of a Swap.

    Valuing the dogs takes most of a movement's time, so that is done only if one of these gains brings a Swap.
    """
    player = state.walkers[state.mover]
    if count_bits(player.lead) == player.dog_count:
        return 0.0
    if leaving_bonus == NONE and gains & (only(Gain.SWAP) | gains_that_allow_a_swap(player, tables, 0)) == 0:
        return lookups.weights.distant_swap
    values = uninitialized(SwapValues)
    add_walk_outlook(state, tables, lookups, outlook)
    value_swaps(state, tables, lookups, outlook, values, leaving_bonus)
    return best_swap(state, tables, lookups, values)


@compiled
def turns_left(state: State, tables: PackedTables, lookups: Lookups) -> float:
    """Return the number of further turns that the mover can expect before the slowest other Walker is out."""
    most = TURNS_IF_ALONE if state.entered_alone else 0.0
    for rival in range(tables.walkers - 1):
        seat = seat_of_rival(state.mover, rival)
        most = max(most, has(state.in_park, seat) * turns_to_exit(state, lookups, seat))
    return most


@compiled
def turns_to_exit(state: State, lookups: Lookups, seat: int) -> float:
    pace = lookups.weights.player_pace if seat < state.seats else lookups.auto_walker_pace
    return (distances_now(state, lookups).steps[state.walkers[seat].place] - 1) / pace


@compiled
def value_paths(state: State, tables: PackedTables, lookups: Lookups, route: Route, turn_price: float) -> None:
    """Find the best path from each space. Paths lead only to later spaces, so one pass back from the exit does it."""
    park, spaces = park_now(state, tables), distances_now(state, lookups).paths[state.walkers[state.mover].place]
    route.through[EXIT] = 0.0
    while spaces != 0:
        space, spaces = EXIT - lowest_bit(spaces), without_lowest(spaces)
        best, forks = route.through[lowest_bit(park.one_step[space])], without_lowest(park.one_step[space])
        while forks != 0:
            best, forks = max(best, route.through[lowest_bit(forks)]), without_lowest(forks)
        stop = lookups.weights.later_stops * (stop_worth(tables, park, route, space) + route.on_landing) - turn_price
        route.beyond[space], route.through[space] = best, max(0.0, stop) + best


@compiled
def rate_movements(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate moving to each space, and leaving the Park."""
    player, weights, route, later = (
        state.walkers[state.mover],
        lookups.weights,
        uninitialized(Route),
        uninitialized(Route),
    )
    distances, park = distances_now(state, lookups), park_now(state, tables)
    swap = swap_worth(state, tables, lookups, outlook, distances.gains_nearby[player.place], NONE)
    turns = turns_left(state, tables, lookups)
    pace = distances.steps[player.place] / (1 + turns)
    price_gains(state, tables, lookups, outlook, route, swap)
    price_later_gains(state, tables, lookups, outlook, route, later)
    value_paths(state, tables, lookups, later, weights.haste * max(0.0, pace - weights.easy_pace))

    crowded = 0 if lands_free(state, tables, state.mover) else occupied_spaces(state, tables)
    goes_on, exit_worth = chance(turns - 0.5, weights.pace_doubt), lookups.later_exit[state.leaving_taken]
    stride, in_the_way = (
        weights.stride if outlook.walks > 0 else weights.last_stride,
        just_ahead_of_rivals(state, tables),
    )
    for index in range(moves.count):
        target = first_of(moves.items[index])
        if kind_of(moves.items[index]) == MoveKind.LEAVE:
            ratings.of[index] = leaving_worth(state, tables, lookups, outlook, target)
            continue
        stop = stop_worth(tables, park, route, target)
        if has(crowded, target):
            price = tables.rules.occupied_price
            stop = max(0.0, stop - price - weights.occupied) if player.reputation >= price else 0.0
        in_time = chance(turns + 0.5 - distances.movements[target], weights.pace_doubt)
        placing = stride * distances.steps[target] + weights.block * has(in_the_way, target)
        ratings.of[index] = stop + goes_on * later.beyond[target] + in_time * exit_worth + placing
    if outlook.unusual != 0:
        add_unusual_dogs(state, tables, lookups, outlook, route, moves, ratings)


@compiled
def add_unusual_dogs(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route, moves: Moves, ratings: Ratings
) -> None:
    """Add what unusual dogs pay for the stop itself, and for the chance to be the first or the last one out."""
    between = ability_value_on_leaving(state, tables, lookups, outlook, False, False)
    first = (state.leaving_taken == 0) * (
        ability_value_on_leaving(state, tables, lookups, outlook, True, False) - between
    )
    last = ability_value_on_leaving(state, tables, lookups, outlook, False, True) - between
    distances, doubt, fewest = distances_now(state, lookups), lookups.weights.pace_doubt, TURNS_IF_ALONE
    for seat in range(tables.walkers):
        if seat != state.mover and has(state.in_park, seat):
            fewest = min(fewest, turns_to_exit(state, lookups, seat))
    for index in range(moves.count):
        target = first_of(moves.items[index])
        if kind_of(moves.items[index]) == MoveKind.LEAVE:
            ratings.of[index] += first
            continue
        ratings.of[index] += route.on_landing + has(occupied_spaces(state, tables), target) * route.on_occupied
        if has(state.walkers[state.mover].triggers, When.BEFORE_SPACE):
            elsewhere = best_other_space(state, tables, lookups, outlook, route, target)
            ratings.of[index] += max(0.0, elsewhere - own_space_worth(state, tables, lookups, route, target))
        ratings.of[index] += first * chance(fewest + 0.5 - distances.movements[target], doubt / 2)
        ratings.of[index] += last * chance(
            distances.movements[target] - turns_left(state, tables, lookups) - 0.5, doubt
        )


@compiled
def own_space_worth(state: State, tables: PackedTables, lookups: Lookups, route: Route, space: int) -> float:
    """Return the worth of using the space that the mover lands on, less any price for its being occupied."""
    worth, price = stop_worth(tables, park_now(state, tables), route, space), tables.rules.occupied_price
    if not is_shared(state, tables, space) or lands_free(state, tables, state.mover):
        return worth
    return max(0.0, worth - price - lookups.weights.occupied) if state.walkers[state.mover].reputation >= price else 0.0


@compiled
def other_space_worth(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route, space: int, row: int
) -> float:
    """Return the worth of taking a space's gains by one of the Kennel's ability rows, less its price."""
    player = state.walkers[state.mover]
    price = price_worth(player, lookups, outlook, ability_in(player, tables, row))
    return stop_worth(tables, park_now(state, tables), route, space) - price - TIE


@compiled
def best_other_space(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, route: Route, place: int
) -> float:
    """Return the worth of the best space that a dog would let the mover take from a place, or 0 if there is none."""
    best = 0.0
    for row in range(state.walkers[state.mover].dog_count * MAX_ROWS):
        spaces = spaces_within_range(state, tables, row, place)
        while spaces != 0:
            best = max(best, other_space_worth(state, tables, lookups, outlook, route, lowest_bit(spaces), row))
            spaces = without_lowest(spaces)
    return best


@compiled
def rate_other_spaces(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate taking each other space's gains, and keeping to the mover's own space."""
    route = uninitialized(Route)
    swap = swap_worth(state, tables, lookups, outlook, only(Gain.SWAP), NONE)
    price_gains(state, tables, lookups, outlook, route, swap)
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == MoveKind.TAKE_SPACE:
            worth = other_space_worth(state, tables, lookups, outlook, route, first_of(move), second_of(move))
        else:
            worth = own_space_worth(state, tables, lookups, route, state.walkers[state.mover].place)
        ratings.of[index] = worth


@compiled
def just_ahead_of_rivals(state: State, tables: PackedTables) -> int:
    places = 0
    for seat in range(state.seats):
        is_walking = (seat != state.mover) & has(state.in_park, seat)
        places |= is_walking * park_now(state, tables).one_step[state.walkers[seat].place]
    return places


@compiled
def leaving_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, bonus: int) -> float:
    swap = swap_worth(state, tables, lookups, outlook, 0, bonus) if tables.leaving[bonus].swap else 0.0
    worth = max(swap, tables.leaving[bonus].reputation) + tables.rules.last_walker_penalty + lookups.weights.leaving
    others = state.in_park & ~only(state.mover)
    if count_bits(others) == 1 and lowest_bit(others) < state.seats:
        worth += lookups.weights.cut_off * distances_now(state, lookups).steps[state.walkers[lowest_bit(others)].place]
    return worth


@compiled
def rate_landing(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate paying to use an occupied space."""
    route, space = uninitialized(Route), state.walkers[state.mover].place
    park = park_now(state, tables)
    swap = swap_worth(state, tables, lookups, outlook, gains_on(tables, park, space), NONE)
    price_gains(state, tables, lookups, outlook, route, swap)
    gain = stop_worth(tables, park, route, space) - tables.rules.occupied_price - lookups.weights.occupied
    for index in range(moves.count):
        ratings.of[index] = gain if kind_of(moves.items[index]) == MoveKind.PAY_TO_LAND else 0.0


@compiled
def rate_branches(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate an Auto Walker's branches, so as to send it the long way and off the spaces that the mover wants next."""
    route, within_reach = uninitialized(Route), 0
    price_gains(state, tables, lookups, outlook, route, lookups.weights.swap_option)
    if has(state.in_park, state.mover):
        within_reach = park_now(state, tables).one_movement[state.walkers[state.mover].place] & ~only(EXIT)
    for index in range(moves.count):
        place = first_of(moves.items[index])
        ratings.of[index] = lookups.weights.auto_walker_delay * distances_now(state, lookups).steps[place]
        if has(within_reach, place):
            ratings.of[index] -= lookups.weights.stop_chance * stop_worth(tables, park_now(state, tables), route, place)
