"""A deck that is shuffled as it is drawn.

Its order is a function of its stream alone, so there is no list of cards to shuffle, copy or hide: giving the deck a
new stream resamples it.
"""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I16, I64, Array, Record
from sim.core.datatypes.streams import Stream, below, start_stream

MAX_CARDS = 2048
"""No deck has more cards than this."""
WORD_BITS = 64


class Deck(Record):
    """A deck's cards are numbered from 0. It records which have been drawn."""

    stream: Stream
    cards: I16
    left: I16
    span: I16
    drawn: Annotated[Array[I64], MAX_CARDS // WORD_BITS]


@compiled
def gather(deck: Deck, cards: int) -> None:
    """Put every card in the deck."""
    deck.cards = cards
    deck.left = cards
    # Drawing from a power of two lets a deck with a few more cards keep the old ones in the same order.
    deck.span = 1
    while deck.span < cards:
        deck.span *= 2
    for word in range((cards + WORD_BITS - 1) // WORD_BITS):
        deck.drawn[word] = 0


@compiled
def shuffle(deck: Deck, cards: int, seed: int, deal: int, purpose: int) -> None:
    """Put every card in the deck, in the order that it has in this deal."""
    start_stream(deck.stream, seed, deal, purpose)
    gather(deck, cards)


@compiled
def is_drawn(deck: Deck, card: int) -> bool:
    """Return whether the card has left the deck."""
    return has(deck.drawn[card // WORD_BITS], card % WORD_BITS)


@compiled
def take_out(deck: Deck, card: int) -> None:
    """Remove a card from the deck. A spare card, which is numbered after the deck's own, was never in it."""
    if card < deck.cards and not is_drawn(deck, card):
        deck.drawn[card // WORD_BITS] |= only(card % WORD_BITS)
        deck.left -= 1


@compiled
def draw(deck: Deck) -> int:
    """Remove the next card from the deck and return it."""
    if deck.left == 0:
        raise AssertionError("drew from an empty deck")
    card = below(deck.stream, deck.span)
    while card >= deck.cards or is_drawn(deck, card):
        card = below(deck.stream, deck.span)
    take_out(deck, card)
    return card
