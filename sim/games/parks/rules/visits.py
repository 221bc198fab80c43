"""Reserving and visiting parks."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32x8
from sim.core.contract.engine import Moves
from sim.core.datatypes.deck import draw
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.card_sets import CardSet, add_card, add_card_if, next_card, remove_card
from sim.games.parks.model.events import Event
from sim.games.parks.model.history import note_shown, note_taken, note_visit
from sim.games.parks.model.holdings import Holdings
from sim.games.parks.model.moves import TOP_CARD, MoveKind, list_move
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, State, TaskKind, mover_of, season_now
from sim.games.parks.model.tasks import add_task, queue_effect, queue_instant
from sim.games.parks.model.totals import add_park_to_totals
from sim.games.parks.model.usage import note_effect_used, note_park_discounts
from sim.games.parks.model.vocabulary import NONE, CardType, Effect, GearEffect, HowAcquired, Token
from sim.games.parks.rules.prices import bill_park, can_pay, park_discounts, park_price
from sim.games.parks.rules.tokens import hand_in, receive


@compiled
def show_park(state: State, slot: int) -> None:
    """Turn up the top park in a slot."""
    state.parks_shown[slot] = NONE
    if state.park_deck.left > 0:
        state.parks_shown[slot] = draw(state.park_deck)
        note_shown(state, state.parks_shown[slot])


@compiled
def slot_of_park(state: State, tables: PackedTables, card: int) -> int:
    """Return the slot in which a park lies face up, or NONE."""
    found = NONE
    for slot in range(tables.rules.parks_shown):
        found += (state.parks_shown[slot] == card) * (slot - NONE)
    return found


@compiled
def take_park_token(state: State, tables: PackedTables, slot: int) -> None:
    """Give the mover the tokens that the Season put on a face-up park."""
    report_start(Event.PARK_TOKENS)
    season = season_now(state, tables)
    receive(mover_of(state).tokens, state.supply, season, season.token, state.park_tokens[slot])
    state.park_tokens[slot] = 0
    report_end(Event.PARK_TOKENS)


@compiled
def list_reservations(state: State, tables: PackedTables, moves: Moves) -> None:
    for slot in range(tables.rules.parks_shown):
        if state.parks_shown[slot] != NONE:
            list_move(moves, MoveKind.RESERVE, state.parks_shown[slot], 0)
    if state.park_deck.left > 0:
        list_move(moves, MoveKind.RESERVE, TOP_CARD, 0)


@compiled
def reserve(state: State, tables: PackedTables, card: int) -> None:
    """Reserve a park. The first to do so at the trail end takes the first player token."""
    if card == TOP_CARD:
        card = draw(state.park_deck)
        note_taken(state, CardType.RESERVED, card, HowAcquired.RESERVED_BLIND, NONE)
    else:
        note_taken(state, CardType.RESERVED, card, HowAcquired.RESERVED_FACE_UP, NONE)
        slot = slot_of_park(state, tables, card)
        take_park_token(state, tables, slot)
        show_park(state, slot)
    add_card(mover_of(state).reserved, card)
    if state.action.effect == Effect.TRAIL_END and not state.first_claimed:
        state.first, state.first_claimed = state.mover, True
    if state.pauses:
        state.ask, state.just_reserved = Decision.PAUSE, card


@compiled
def find_visits(state: State, tables: PackedTables, holdings: Holdings, found: CardSet) -> None:
    """Find the parks, face up or reserved, that the mover can pay for. Tokens that lie on one count."""
    player, shown, reserved = mover_of(state), tables.rules.parks_shown, NONE
    held, discounts, lying = (
        F32x8.load(holdings.held),
        park_discounts(state, tables),
        F32x8.one_hot(season_now(state, tables).token),
    )
    for index in range(shown + player.reserved.count):
        if index < shown:
            card, to_hand = state.parks_shown[index], held + lying * state.park_tokens[index]
        else:
            reserved = next_card(player.reserved, reserved)
            card, to_hand = reserved, held
        if card != NONE:
            price = park_price(tables.parks[card], discounts)
            add_card_if(
                found, can_pay(to_hand, price, player.gear_totals.substitutes, tables.rules.wildlife_covers), card
            )


@compiled
def can_visit(state: State, tables: PackedTables, holdings: Holdings) -> bool:
    """Say whether the mover can pay for any park."""
    found = CardSet()
    find_visits(state, tables, holdings, found)
    return found.count > 0


@compiled
def list_visits(state: State, tables: PackedTables, holdings: Holdings, moves: Moves) -> None:
    found, card = CardSet(), NONE
    find_visits(state, tables, holdings, found)
    for _ in range(found.count):
        card = next_card(found, card)
        list_move(moves, MoveKind.VISIT, card, 0)


@compiled
def start_visit(state: State, tables: PackedTables, card: int) -> None:
    """Take any tokens on the park, pay the wildlife in its price, and bill the rest."""
    if state.action.effect == Effect.PARK_PASS:
        note_effect_used(state, tables, GearEffect.EXTRA_VISIT)
    slot = slot_of_park(state, tables, card)
    if slot != NONE:
        take_park_token(state, tables, slot)
    park = tables.parks[card]
    bill_park(state, tables, park, state.bill)
    note_park_discounts(state, tables, park)
    hand_in(mover_of(state).tokens, state.supply, Token.WILDLIFE, park.wildlife)
    state.bill.paid = park.wildlife
    if not state.has_visited:  # whether the player has a Park Pass is asked only when its moment comes
        state.has_visited = True
        queue_effect(state, Effect.PARK_PASS, True)
    add_task(state, TaskKind.VISIT, state.action, card)


@compiled
def finish_visit(state: State, tables: PackedTables, card: int) -> None:
    """Give the mover a park that is paid for, and use its instant."""
    player, slot = mover_of(state), slot_of_park(state, tables, card)
    note_visit(state, card, slot == NONE, state.bill.paid)
    if slot == NONE:
        remove_card(player.reserved, card)
    else:
        show_park(state, slot)
    add_card(player.visited, card)
    add_park_to_totals(player.park_totals, tables.parks[card])
    queue_instant(state, tables.parks[card].instant)
