"""Records turns, scores and the use of spaces and abilities, for the logs. A copy of the state records nothing."""

from sim.core.compiler import compiled
from sim.core.datatypes.uses import Uses
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, dog_in, park_now
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain, Pay


@compiled
def note_turn(state: State) -> None:
    """Record a player's turn, which is an Offer or a movement."""
    if state.keeps_history:
        state.history.turns += 1


@compiled
def note_walks(state: State, players: int) -> None:
    """Record that so many players entered the Park."""
    if state.keeps_history:
        state.history.walks += players


@compiled
def add_pay(uses: Uses, gives: int, amount: int) -> None:
    """Add an amount of a `Gain` to what something has paid."""
    uses.pay[Pay.REPUTATION] += amount * (gives == Gain.REPUTATION)
    uses.pay[Pay.RESOURCES] += amount * ((gives < RESOURCE_KINDS) | (gives == Gain.ANY))
    uses.pay[Pay.ACTIONS] += amount * ((gives == Gain.SCOUT) | (gives == Gain.SWAP))
    uses.pay[Pay.WALKED] += amount * (gives == Gain.WALKED)


@compiled
def add_pay_of_space(uses: Uses, state: State, tables: PackedTables, space: int) -> None:
    reward, bonus = tables.rewards[space], park_now(state, tables).bonuses[space]
    add_pay(uses, reward.gives, reward.amount)
    add_pay(uses, bonus.gives, bonus.amount)


@compiled
def note_landing(state: State, space: int) -> None:
    """Record that a player ended a movement on a space."""
    if state.keeps_history:
        state.history.spaces[space].count += 1


@compiled
def note_space_claimed(state: State, tables: PackedTables, space: int) -> None:
    """Record that the player who landed on a space took its gains."""
    if state.keeps_history:
        add_pay_of_space(state.history.spaces[space], state, tables, space)


@compiled
def uses_of_dog(state: State, slot: int) -> Uses:
    return state.history.acquisitions[state.history.row_of[state.actor][slot]].uses


@compiled
def note_ability(state: State, slot: int, gives: int, amount: int) -> None:
    """Record that the ability of one of the actor's dogs gave an amount of a `Gain`, unless that is nothing."""
    if state.keeps_history and amount > 0:
        uses_of_dog(state, slot).count += 1
        add_pay(uses_of_dog(state, slot), gives, amount)


@compiled
def note_free_landing(state: State, tables: PackedTables, slot: int) -> None:
    """Record that a dog waived the price of an occupied space. The Reputation saved counts as its pay."""
    if state.keeps_history:
        uses_of_dog(state, slot).count += 1
        add_pay(uses_of_dog(state, slot), Gain.REPUTATION, tables.rules.occupied_price)


@compiled
def note_other_space(state: State, tables: PackedTables, slot: int) -> None:
    """Record that a dog took the gains of another space. They count as the dog's pay, and not as the space's."""
    if state.keeps_history:
        uses_of_dog(state, slot).count += 1
        add_pay_of_space(uses_of_dog(state, slot), state, tables, state.other_space)


@compiled
def note_next_dog_freed(state: State, slot: int) -> None:
    """Record which dog makes the next one on the Lead free: NONE, if none does."""
    if state.keeps_history:
        state.history.frees_next_dog = slot


@compiled
def note_free_dog(state: State, tables: PackedTables, slot: int) -> None:
    """Record that a dog joins the Lead for nothing. Its cost counts as the pay of the dog that made it free, if any."""
    if state.keeps_history and state.history.frees_next_dog != NONE:
        uses = uses_of_dog(state, state.history.frees_next_dog)
        uses.count += 1
        for kind in range(RESOURCE_KINDS):
            add_pay(uses, kind, dog_in(state.walkers[state.actor], tables, slot).cost[kind])
