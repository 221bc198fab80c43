"""Reserving and visiting parks."""

from sim.core.compiler import compiled
from sim.core.deck import draw
from sim.core.engine import Moves
from sim.games.parks.card_sets import add_card, next_card, remove_card
from sim.games.parks.history import note_shown, note_taken, note_visit
from sim.games.parks.means import Means
from sim.games.parks.moves import TOP_CARD, Do, offer
from sim.games.parks.parts import Park, Parts
from sim.games.parks.payments import Remainder
from sim.games.parks.prices import bill_park, can_pay
from sim.games.parks.state import Ask, Job, Passport, State, mover_of, season_now
from sim.games.parks.tasks import add_task, queue_action, queue_effect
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
    for slot in range(parts.rules.parks_shown):
        if state.parks_shown[slot] == card:
            return slot
    return NONE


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
def can_afford_park(state: State, parts: Parts, means: Means, card: int, tokens_on_it: int) -> bool:
    trial = Remainder()
    trial.held = means.held
    trial.held[season_now(state, parts).token] += tokens_on_it
    bill_park(state, parts, parts.parks[card], trial.bill)
    return can_pay(trial.held, trial.bill)


@compiled
def next_visit(state: State, parts: Parts, means: Means, after: int) -> int:
    """The lowest park above this one that the mover can visit, face up or reserved; or NONE."""
    found, reserved = TOP_CARD, mover_of(state).reserved
    for slot in range(parts.rules.parks_shown):
        card = state.parks_shown[slot]
        if after < card < found and can_afford_park(state, parts, means, card, state.park_tokens[slot]):
            found = card
    card = NONE
    for _ in range(reserved.count):
        card = next_card(reserved, card)
        if after < card < found and can_afford_park(state, parts, means, card, 0):
            return card
    return NONE if found == TOP_CARD else found


@compiled
def can_visit(state: State, parts: Parts, means: Means) -> bool:
    return next_visit(state, parts, means, NONE) != NONE


@compiled
def list_visits(state: State, parts: Parts, means: Means, moves: Moves) -> None:
    card = next_visit(state, parts, means, NONE)
    while card != NONE:
        offer(moves, Do.VISIT, card, 0)
        card = next_visit(state, parts, means, card)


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
    queue_action(state, parts.parks[card].instant)


@compiled
def stamp(passport: Passport, park: Park) -> None:
    passport.points += park.points
    passport.worth[park.points] += 1
    passport.instants += park.instant.effect != Effect.NOTHING
    for icon in range(ICON_KINDS):
        passport.icons[icon] += park.icons[icon]
        passport.showing[icon] += park.icons[icon] > 0
