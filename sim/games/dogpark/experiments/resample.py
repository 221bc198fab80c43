"""Guessing afresh at everything that the mover cannot see."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import Deck
from sim.core.datatypes.streams import Stream, below, branch_stream
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Step, Walker, is_solo
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT
from sim.games.dogpark.rules.recruitment import highest_offer
from sim.games.dogpark.rules.setup import deal_location_cards, deal_objectives


@compiled
def resample(state: State, tables: PackedTables, stream: Stream) -> None:
    """Replace all that the mover cannot see with a guess drawn from the stream."""
    branch_stream(state.deck.stream, stream)
    branch_stream(state.die, stream)
    deck = Deck()
    branch_stream(deck.stream, stream)
    deal_location_cards(state, tables, deck, state.round + 1)
    if is_solo(state):
        return

    deal_objectives(state, tables, deck, state.mover)
    # Objectives are chosen all at once, before the first player is drawn. So to the mover nobody has chosen yet.
    choosing = state.step == Step.OBJECTIVES
    if choosing:
        state.first = below(stream, state.seats)
    for seat in range(state.seats):
        if seat != state.mover:
            rival = state.walkers[seat]
            rival.kept = NONE if choosing else below(stream, OBJECTIVES_DEALT)
            if state.step == Step.OFFERS and rival.queue != NONE:
                rival.offer = guess_offer(rival, tables, stream)


@compiled
def guess_offer(rival: Walker, tables: PackedTables, stream: Stream) -> int:
    """Guess a sealed Offer. Offers are paid in points, so most are low: each step up is taken with even odds."""
    offer = tables.rules.min_offer
    while offer < highest_offer(rival, tables) and below(stream, 2) == 0:
        offer += 1
    return offer
