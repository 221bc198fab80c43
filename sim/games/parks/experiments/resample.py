"""Guessing afresh at everything that the mover cannot see."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import Deck, draw, gather, take_out
from sim.core.datatypes.streams import Stream, below, branch_stream
from sim.games.parks.model.card_sets import CardSet, add_card, holds, next_card
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Player, State, awaits_trail, mover_of
from sim.games.parks.model.vocabulary import NONE
from sim.games.parks.rules.setup import deal_campsites


@compiled
def resample(state: State, tables: PackedTables, stream: Stream) -> None:
    """Replace all that the mover cannot see with a guess drawn from the stream."""
    branch_stream(state.trail_stream, stream)
    branch_stream(state.site_deck.stream, stream)
    branch_stream(state.season_deck.stream, stream)
    branch_stream(state.canteen_deck.stream, stream)
    branch_stream(state.park_deck.stream, stream)
    branch_stream(state.gear_pile.deck.stream, stream)
    branch_stream(state.year_pile.deck.stream, stream)
    if awaits_trail(state, tables):
        redeal_setup(state, tables, stream)
    else:
        redeal_years(state, tables)


@compiled
def redeal_setup(state: State, tables: PackedTables, stream: Stream) -> None:
    """Deal the setup again. All choose Year cards at once, so to the mover nobody has chosen, and anybody may start."""
    state.first = below(stream, state.seats)
    state.camera = (state.first + state.seats - 1) % state.seats
    tiles = Deck()
    branch_stream(tiles.stream, stream)
    deal_campsites(state, tables, tiles)

    pile = state.year_pile
    gather_unknown_years(state, tables)
    for place in range(pile.under_count):
        pile.under[place] = 0
    pile.under_count = 0
    for step in range(1, state.seats):
        rival, hand = state.players[(state.mover + step) % state.seats], CardSet()
        for _ in range(tables.rules.years_dealt):
            add_card(hand, draw(pile.deck))
        rival.years, rival.known_years = hand, hand


@compiled
def gather_unknown_years(state: State, tables: PackedTables) -> None:
    """Make a deck of every Year card whose place the mover does not know."""
    deck, known, card = state.year_pile.deck, mover_of(state).known_years, NONE
    gather(deck, tables.year_count)
    for _ in range(known.count):
        card = next_card(known, card)
        take_out(deck, card)


@compiled
def redeal_years(state: State, tables: PackedTables) -> None:
    """Shuffle the Year cards whose places the mover does not know, and deal them to those places again."""
    pile, known = state.year_pile, mover_of(state).known_years
    gather_unknown_years(state, tables)
    for seat in range(state.seats):
        if seat != state.mover:
            redeal_hand(state.players[seat], known, pile.deck)
    for place in range(pile.under_count):
        if not holds(known, pile.under[place]):
            pile.under[place] = draw(pile.deck)


@compiled
def redeal_hand(rival: Player, known: CardSet, deck: Deck) -> None:
    hand, card = CardSet(), NONE
    for _ in range(rival.years.count):
        card = next_card(rival.years, card)
        add_card(hand, card if holds(known, card) else draw(deck))
    rival.years, rival.known_years = hand, hand
