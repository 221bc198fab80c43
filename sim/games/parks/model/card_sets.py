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
    count: I16
    words: Annotated[Array[I64], MAX_PARKS // WORD_BITS]


@compiled
def word_of(card: int) -> int:
    """Quicker than dividing, which allows for a negative number."""
    return card >> WORD_SHIFT


@compiled
def bit_of(card: int) -> int:
    return card & WORD_BITS - 1


@compiled
def holds(cards: CardSet, card: int) -> bool:
    return has(cards.words[word_of(card)], bit_of(card))


@compiled
def add_card(cards: CardSet, card: int) -> None:
    cards.count += not holds(cards, card)
    cards.words[word_of(card)] |= only(bit_of(card))


@compiled
def add_card_if(cards: CardSet, belongs: bool, card: int) -> None:
    """For a card that is not in the set yet. Quicker than an `if` where the answer is hard to predict."""
    cards.count += belongs
    cards.words[word_of(card)] |= belongs * only(bit_of(card))


@compiled
def remove_card(cards: CardSet, card: int) -> None:
    cards.count -= holds(cards, card)
    cards.words[word_of(card)] &= ~only(bit_of(card))


@compiled
def next_card(cards: CardSet, after: int) -> int:
    """The lowest card above this one. There must be one."""
    card = after + 1
    rest = cards.words[word_of(card)] >> bit_of(card)
    while rest == 0:
        card += WORD_BITS - bit_of(card)
        rest = cards.words[word_of(card)]
    return card + lowest_bit(rest)


def members(cards: CardSet) -> list[int]:
    """For uncompiled code."""
    found = [NONE]
    for _ in range(cards.count):
        found.append(next_card(cards, found[-1]))
    return found[1:]
