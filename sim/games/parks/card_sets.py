"""Sets of cards. To go through one, call `next_card` once for each card in it, starting from NONE."""

from typing import Annotated

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.deck import WORD_BITS
from sim.core.primitives import lowest_bit
from sim.core.records import I16, I64, Array, Record
from sim.games.parks.limits import MAX_PARKS
from sim.games.parks.words import NONE


class Cards(Record):
    count: I16
    words: Annotated[Array[I64], MAX_PARKS // WORD_BITS]


@compiled
def holds(cards: Cards, card: int) -> bool:
    return has(cards.words[card // WORD_BITS], card % WORD_BITS)


@compiled
def add_card(cards: Cards, card: int) -> None:
    cards.count += not holds(cards, card)
    cards.words[card // WORD_BITS] |= only(card % WORD_BITS)


@compiled
def remove_card(cards: Cards, card: int) -> None:
    cards.count -= holds(cards, card)
    cards.words[card // WORD_BITS] &= ~only(card % WORD_BITS)


@compiled
def next_card(cards: Cards, after: int) -> int:
    """The lowest card above this one. There must be one."""
    card = after + 1
    rest = cards.words[card // WORD_BITS] >> card % WORD_BITS
    while rest == 0:
        card += WORD_BITS - card % WORD_BITS
        rest = cards.words[card // WORD_BITS]
    return card + lowest_bit(rest)


def members(cards: Cards) -> list[int]:
    """For uncompiled code."""
    found = [NONE]
    for _ in range(cards.count):
        found.append(next_card(cards, found[-1]))
    return found[1:]
