"""A deck that cards can be put under."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.deck import Deck, draw
from sim.core.datatypes.records import I16, Array, Record
from sim.games.parks.model.limits import MAX_GEAR, MAX_YEARS
from sim.games.parks.model.vocabulary import NONE


class Pile(Record):
    """A shuffled deck, with the cards that have been put under it."""

    deck: Deck
    """The cards that have never been drawn."""
    under_count: I16
    under: Annotated[Array[I16], max(MAX_GEAR, MAX_YEARS)]
    """The cards that were put under the deck, from the top down."""


@compiled
def cards_in(pile: Pile) -> int:
    """Return the number of cards in the pile."""
    return pile.deck.left + pile.under_count


@compiled
def put_under(pile: Pile, card: int) -> None:
    """Put a card at the bottom of the pile."""
    pile.under[pile.under_count] = card
    pile.under_count += 1


@compiled
def take_top(pile: Pile) -> int:
    """Take the top card, or return NONE if the pile is empty."""
    if pile.deck.left > 0:
        return draw(pile.deck)
    if pile.under_count == 0:
        return NONE
    card = pile.under[0]
    pile.under_count -= 1
    for place in range(pile.under_count):
        pile.under[place] = pile.under[place + 1]
    pile.under[pile.under_count] = 0  # or a secret would linger there
    return card
