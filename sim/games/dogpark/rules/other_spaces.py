"""Abilities that take the gains of a space ahead, in place of those of the space that the Walker has landed on."""

from sim.core.compiler import compiled, rarely_called
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import has, only, without_lowest
from sim.games.dogpark.model.limits import MAX_ROWS
from sim.games.dogpark.model.moves import MoveKind, move_of
from sim.games.dogpark.model.packed_tables import EXIT, PackedTables
from sim.games.dogpark.model.places import is_shared, occupied_spaces, places_after
from sim.games.dogpark.model.state import Decision, State, ability_in, ask, park_now, slot_of
from sim.games.dogpark.model.vocabulary import Gain, When
from sim.games.dogpark.rules.abilities import buy_ability, can_pay
from sim.games.dogpark.rules.measures import is_in_place, meets_needs
from sim.games.dogpark.rules.selection import collect_payment


@compiled
def spaces_within_range(state: State, tables: PackedTables, row: int, place: int) -> int:
    """Return the set of spaces whose gains an ability row of the actor's could take from a place."""
    player, spaces = state.walkers[state.actor], 0
    ability = ability_in(player, tables, row)
    if not (has(ability.triggers, When.BEFORE_SPACE) and is_in_place(player, ability, slot_of(row))):
        return 0
    if ability.when == When.OCCUPIED and not is_shared(state, tables, place):
        return 0
    if can_pay(player, ability) and meets_needs(state, tables, state.actor, player, row):
        for steps in range(1, ability.range + 1):
            spaces |= places_after(park_now(state, tables), place, steps) & ~only(EXIT)
    return spaces & occupied_spaces(state, tables) if ability.gives == Gain.OCCUPIED_SPACE_AHEAD else spaces


@compiled
@rarely_called
def offer_other_spaces(state: State, tables: PackedTables) -> bool:
    """Ask whether the actor takes another space's gains, if a dog allows that. Say whether one does."""
    player = state.walkers[state.actor]
    for row in range(player.dog_count * MAX_ROWS):
        if spaces_within_range(state, tables, row, player.place) != 0:
            state.acting = row
            ask(state, Decision.OTHER_SPACE, state.actor)
            return True
    return False


@compiled
@rarely_called
def list_other_spaces(state: State, tables: PackedTables, moves: Moves) -> None:
    """List each space within range. Of the dogs that ask the same kind of payment for it, the cheapest is used."""
    player = state.walkers[state.actor]
    for row in range(player.dog_count * MAX_ROWS):
        ability, spaces = ability_in(player, tables, row), spaces_within_range(state, tables, row, player.place)
        for other in range(player.dog_count * MAX_ROWS * (spaces != 0)):
            rival = ability_in(player, tables, other)
            if rival.pays == ability.pays and rival.price < ability.price + (other < row):
                spaces &= ~spaces_within_range(state, tables, other, player.place)
        while spaces != 0:
            add_move(moves, move_of(MoveKind.TAKE_SPACE, lowest_bit(spaces), row))
            spaces = without_lowest(spaces)
    add_move(moves, move_of(MoveKind.SKIP_ABILITY, 0, 0))


@compiled
@rarely_called
def take_other_space(state: State, tables: PackedTables, space: int, row: int) -> None:
    """Pay the ability's price for a space's gains. Nothing is owed for the actor's own space, which goes unused."""
    state.acting, state.other_space = row, space
    buy_ability(state, tables)
    collect_payment(state, tables)
