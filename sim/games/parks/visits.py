"""Reserving and visiting parks."""

from sim.core.compiler import compiled
from sim.core.deck import draw
from sim.core.engine import Moves
from sim.core.lanes import lane, lanes_of
from sim.games.parks.card_sets import Cards, add_card, add_card_if, next_card, remove_card
from sim.games.parks.history import note_shown, note_taken, note_visit
from sim.games.parks.means import Means
from sim.games.parks.moves import TOP_CARD, Do, offer
from sim.games.parks.parts import Park, Parts
from sim.games.parks.prices import bill_park, can_pay, park_discounts, park_price
from sim.games.parks.state import Ask, Job, Passport, State, mover_of, season_now
from sim.games.parks.tasks import add_task, queue_effect, queue_instant
from sim.games.parks.tokens import receive
from sim.games.parks.words import ICON_KINDS, NONE, Effect, How, Kind


@compiled
def show_park(state: State, slot: int) -> None:
    state.parks_shown[slot] = NONE
    if state.park_deck.left > 0:
        state.parks_shown[slot] = draw(state.park_deck)
        note_shown(state, state.parks_shown[slot])


@compiled
def slot_of_park(state: State, parts: Parts, card: int) -> int:
    """NONE unless it lies face up."""
    found = NONE
    for slot in range(parts.rules.parks_shown):
        found += (state.parks_shown[slot] == card) * (slot - NONE)
    return found


@compiled
def take_park_token(state: State, parts: Parts, slot: int) -> None:
    season = season_now(state, parts)
    receive(mover_of(state).tokens, state.bank, season, season.token, state.park_tokens[slot])
    state.park_tokens[slot] = 0


@compiled
def list_reservations(state: State, parts: Parts, moves: Moves) -> None:
    for slot in range(parts.rules.parks_shown):
        if state.parks_shown[slot] != NONE:
            offer(moves, Do.RESERVE, state.parks_shown[slot], 0)
    if state.park_deck.left > 0:
        offer(moves, Do.RESERVE, TOP_CARD, 0)


@compiled
def reserve(state: State, parts: Parts, card: int) -> None:
    if card == TOP_CARD:
        card = draw(state.park_deck)
        note_taken(state, Kind.RESERVED, card, How.RESERVED_BLIND, NONE)
    else:
        note_taken(state, Kind.RESERVED, card, How.RESERVED_FACE_UP, NONE)
        slot = slot_of_park(state, parts, card)
        take_park_token(state, parts, slot)
        show_park(state, slot)
    add_card(mover_of(state).reserved, card)
    if state.action.effect == Effect.TRAIL_END and not state.first_claimed:
        state.first, state.first_claimed = state.mover, True
    if state.pauses:
        state.ask, state.just_reserved = Ask.PAUSE, card


@compiled
def find_visits(state: State, parts: Parts, means: Means, found: Cards) -> None:
    """The parks, face up or reserved, that the mover can pay for. Tokens that lie on one count."""
    player, shown, reserved = mover_of(state), parts.rules.parks_shown, NONE
    held, discounts, lying = lanes_of(means.held), park_discounts(state, parts), lane(season_now(state, parts).token)
    for index in range(shown + player.reserved.count):
        if index < shown:
            card, to_hand = state.parks_shown[index], held + lying * state.park_tokens[index]
        else:
            reserved = next_card(player.reserved, reserved)
            card, to_hand = reserved, held
        if card != NONE:
            price = park_price(parts.parks[card], discounts)
            add_card_if(found, can_pay(to_hand, price, player.kit.substitutes, parts.rules.wildlife_covers), card)


@compiled
def can_visit(state: State, parts: Parts, means: Means) -> bool:
    found = Cards()
    find_visits(state, parts, means, found)
    return found.count > 0


@compiled
def list_visits(state: State, parts: Parts, means: Means, moves: Moves) -> None:
    found, card = Cards(), NONE
    find_visits(state, parts, means, found)
    for _ in range(found.count):
        card = next_card(found, card)
        offer(moves, Do.VISIT, card, 0)


@compiled
def start_visit(state: State, parts: Parts, card: int) -> None:
    slot = slot_of_park(state, parts, card)
    if slot != NONE:
        take_park_token(state, parts, slot)
    bill_park(state, parts, parts.parks[card], state.bill)
    if not state.has_visited:  # whether the player has a Park Pass is asked only when its moment comes
        state.has_visited = True
        queue_effect(state, Effect.PARK_PASS, True)
    add_task(state, Job.VISIT, state.action, card)


@compiled
def finish_visit(state: State, parts: Parts, card: int) -> None:
    player, slot = mover_of(state), slot_of_park(state, parts, card)
    note_visit(state, card, slot == NONE, state.bill.paid)
    if slot == NONE:
        remove_card(player.reserved, card)
    else:
        show_park(state, slot)
    add_card(player.visited, card)
    stamp(player.passport, parts.parks[card])
    queue_instant(state, parts.parks[card].instant)


@compiled
def stamp(passport: Passport, park: Park) -> None:
    passport.points += park.points
    passport.worth[park.points] += 1
    passport.instants += park.instant.effect != Effect.NOTHING
    for icon in range(ICON_KINDS):
        passport.icons[icon] += park.icons[icon]
        passport.showing[icon] += park.icons[icon] > 0
