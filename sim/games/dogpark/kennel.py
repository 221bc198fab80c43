"""Dogs coming and going: the deck, the Field and the Kennels, and what can be counted there."""

from sim.core.compiler import compiled
from sim.core.deck import draw, gather, take_out
from sim.games.dogpark.limits import MAX_HISTORY
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, State, Walker, dog_in
from sim.games.dogpark.words import RESOURCE_KINDS


@compiled
def draw_dog(state: State, parts: Parts) -> int:
    if state.deck.left == 0:
        shuffle_discards(state, parts)
    return draw(state.deck)


@compiled
def shuffle_discards(state: State, parts: Parts) -> None:
    """When the deck is empty, the discards are all the dogs that are nowhere else."""
    gather(state.deck, parts.dog_count)
    for seat in range(parts.walkers):
        for slot in range(state.walkers[seat].dog_count):
            take_out(state.deck, state.walkers[seat].dogs[slot])
    for slot in range(parts.field_size):
        if state.field[slot] != NONE:
            take_out(state.deck, state.field[slot])
    for card in range(parts.rules.scout_cards):
        if state.scouted[card] != NONE:
            take_out(state.deck, state.scouted[card])


@compiled
def refill_field(state: State, parts: Parts) -> None:
    for slot in range(parts.field_size):
        if state.field[slot] == NONE:
            state.field[slot] = draw_dog(state, parts)


@compiled
def house_dog(state: State, parts: Parts, seat: int, slot: int, dog: int, how: int, price: int) -> None:
    """Put a dog in an empty Kennel slot."""
    walker = state.walkers[seat]
    walker.dogs[slot] = dog
    walker.walked[slot] = 0
    walker.breeds[parts.dogs[dog].breed] += 1
    walker.cues |= parts.dogs[dog].ability.cues
    state.cues |= walker.cues
    if state.keeps_history:
        history = state.history
        if history.count == MAX_HISTORY:
            raise OverflowError("more dogs changed hands than the history can hold")
        row = history.acquisitions[history.count]
        row.dog, row.seat, row.round, row.how, row.price, row.walked = dog, seat, state.round, how, price, NONE
        history.row_of[seat][slot] = history.count
        history.count += 1


@compiled
def release_dog(state: State, parts: Parts, seat: int, slot: int) -> int:
    """Take a dog out of its Kennel slot, for another to be housed there."""
    walker = state.walkers[seat]
    walker.breeds[dog_in(walker, parts, slot).breed] -= 1
    if state.keeps_history:
        state.history.acquisitions[state.history.row_of[seat][slot]].walked = walker.walked[slot]
    return walker.dogs[slot]


@compiled
def count_breeds(walker: Walker, parts: Parts) -> int:
    breeds = 0
    for breed in range(parts.breed_count):
        breeds += walker.breeds[breed] > 0
    return breeds


@compiled
def largest_pack(walker: Walker, parts: Parts) -> int:
    """The most dogs of any one breed."""
    most = 0
    for breed in range(parts.breed_count):
        most = max(most, walker.breeds[breed])
    return most


@compiled
def most_among_rivals(state: State, parts: Parts, seat: int, breed: int) -> int:
    """The most dogs of a breed in any other Kennel, the Auto Walkers' included."""
    most = 0
    for other in range(parts.walkers):
        if other != seat:
            most = max(most, state.walkers[other].breeds[breed])
    return most


@compiled
def count_resources(player: Walker) -> int:
    total = 0
    for kind in range(RESOURCE_KINDS):
        total += player.resources[kind]
    return total


@compiled
def count_walked_tokens(walker: Walker) -> int:
    tokens = 0
    for slot in range(walker.dog_count):
        tokens += walker.walked[slot]
    return tokens


@compiled
def count_dogs_walked(walker: Walker, at_least: int) -> int:
    dogs = 0
    for slot in range(walker.dog_count):
        dogs += walker.walked[slot] >= at_least
    return dogs
