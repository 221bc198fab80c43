"""Guessing afresh at everything that the mover cannot see."""

from sim.core.compiler import compiled
from sim.core.deck import Deck, draw, gather, take_out
from sim.core.streams import Stream, branch_stream
from sim.games.parks.card_sets import Cards, add_card, holds, next_card
from sim.games.parks.parts import Parts
from sim.games.parks.state import Player, State, mover_of
from sim.games.parks.words import NONE


@compiled
def resample(state: State, parts: Parts, stream: Stream) -> None:
    branch_stream(state.trail_stream, stream)
    branch_stream(state.site_deck.stream, stream)
    branch_stream(state.season_deck.stream, stream)
    branch_stream(state.canteen_deck.stream, stream)
    branch_stream(state.park_deck.stream, stream)
    branch_stream(state.gear_pile.deck.stream, stream)
    branch_stream(state.year_pile.deck.stream, stream)
    redeal_years(state, parts)


@compiled
def redeal_years(state: State, parts: Parts) -> None:
    """The cards whose places the mover knows stay there. The others are shuffled and dealt to the remaining places."""
    pile, known, card = state.year_pile, mover_of(state).known_years, NONE
    gather(pile.deck, parts.year_count)
    for _ in range(known.count):
        card = next_card(known, card)
        take_out(pile.deck, card)
    for seat in range(state.seats):
        if seat != state.mover:
            redeal_hand(state.players[seat], known, pile.deck)
    for place in range(pile.under_count):
        if not holds(known, pile.under[place]):
            pile.under[place] = draw(pile.deck)


@compiled
def redeal_hand(rival: Player, known: Cards, deck: Deck) -> None:
    hand, card = Cards(), NONE
    for _ in range(rival.years.count):
        card = next_card(rival.years, card)
        add_card(hand, card if holds(known, card) else draw(deck))
    rival.years, rival.known_years = hand, hand
