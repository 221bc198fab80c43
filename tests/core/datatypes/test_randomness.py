from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

from sim.core.datatypes.deck import Deck, draw, gather
from sim.core.datatypes.streams import Stream, below, next_bits, start_stream
from tests.support import stream_for


def shuffled(cards, key):
    deck = Deck(stream_for(key))
    gather(deck, cards)
    return [draw(deck) for _ in range(cards)]


def test_the_generator_gives_splitmix64s_reference_values():
    stream = Stream(1234567)
    assert [next_bits(stream) for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_no_two_keys_share_a_stream():
    starts, stream = set(), Stream()
    for key in ((seed, deal, purpose) for seed in range(12) for deal in range(12) for purpose in range(12)):
        start_stream(stream, *key)
        starts.add(stream.counter)
    assert len(starts) == 12**3


def test_numbers_below_a_bound_are_even():
    stream = stream_for(1)
    counts = Counter(below(stream, 6) for _ in range(6000))
    assert sorted(counts) == [0, 1, 2, 3, 4, 5]
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_every_order_of_a_deck_is_equally_likely():
    counts = Counter(tuple(shuffled(3, key)) for key in range(1800))
    assert set(counts) == set(permutations(range(3)))
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("cards", [1, 63, 64, 65, 2048])
def test_a_deck_deals_each_card_once(cards):
    assert sorted(shuffled(cards, 1)) == list(range(cards))


def test_a_few_more_cards_leave_the_others_in_the_same_order():
    assert [card for card in shuffled(166, 1) if card < 163] == shuffled(163, 1)
