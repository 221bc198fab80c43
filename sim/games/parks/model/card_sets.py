"""Sets of cards. To go through one, call `next_card` once for each card in it, starting from NONE."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I16, I64, Array, Record
from sim.games.parks.model.limits import MAX_PARKS
from sim.games.parks.model.vocabulary import NONE

WORD_SHIFT = 6
WORD_BITS = 1 << WORD_SHIFT


class CardSet(Record):
    """A set of card numbers, with a bit for each card."""

    count: I16
    words: Annotated[Array[I64], MAX_PARKS // WORD_BITS]


@compiled
def word_of(card: int) -> int:
    """Return the word that holds a card's bit. A shift is quicker than a division, which allows for negatives."""
    return card >> WORD_SHIFT


@compiled
def bit_of(card: int) -> int:
    return card & WORD_BITS - 1


@compiled
def holds(cards: CardSet, card: int) -> bool:
    """Say whether a card is in the set."""
    return has(cards.words[word_of(card)], bit_of(card))


@compiled
def add_card(cards: CardSet, card: int) -> None:
    """Put a card in the set."""
    cards.count += not holds(cards, card)
    cards.words[word_of(card)] |= only(bit_of(card))


@compiled
def add_card_if(cards: CardSet, belongs: bool, card: int) -> None:
    """Add a card that is not in the set yet, if it belongs. This is quicker than an `if` that is hard to predict."""
    cards.count += belongs
    cards.words[word_of(card)] |= belongs * only(bit_of(card))


@compiled
def remove_card(cards: CardSet, card: int) -> None:
    """Take a card out of the set."""
    cards.count -= holds(cards, card)
    cards.words[word_of(card)] &= ~only(bit_of(card))


@compiled
def next_card(cards: CardSet, after: int) -> int:
    """Return the lowest card of the set above this one. There must be one."""
    card = after + 1
    rest = cards.words[word_of(card)] >> bit_of(card)
    while rest == 0:
        card += WORD_BITS - bit_of(card)
        rest = cards.words[word_of(card)]
    return card + lowest_bit(rest)


def members(cards: CardSet) -> list[int]:
    """Return the cards of the set as a list, for uncompiled code."""
    found = [NONE]
    for _ in range(cards.count):
        found.append(next_card(cards, found[-1]))
    return found[1:]
