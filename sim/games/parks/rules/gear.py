"""Buying, taking and giving up gear."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.card_sets import add_card, next_card, remove_card
from sim.games.parks.model.events import Event
from sim.games.parks.model.history import note_given_up, note_shown, note_taken
from sim.games.parks.model.holdings import Holdings
from sim.games.parks.model.moves import TOP_CARD, MoveKind, list_move, list_move_if
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.piles import cards_in, put_under, take_top
from sim.games.parks.model.state import Player, State, TaskKind, mover_of, season_now
from sim.games.parks.model.tasks import add_task, queue_instant
from sim.games.parks.model.totals import add_gear_to_totals, update_gear_totals
from sim.games.parks.model.usage import note_gear_discounts
from sim.games.parks.model.vocabulary import NONE, CardType, Effect, HowAcquired, Token
from sim.games.parks.rules.prices import earns_gear_bonus, gear_discount, gear_price, write_bill
from sim.games.parks.rules.tokens import receive, take_from_supply


@compiled
def show_gear(state: State, tables: PackedTables, slot: int) -> None:
    """Turn up the top gear card in a slot."""
    state.gear_shown[slot] = take_top(state.gear_pile)
    if state.gear_shown[slot] != NONE:
        note_shown(state, tables.park_count + state.gear_shown[slot])


@compiled
def refresh_gear(state: State, tables: PackedTables) -> None:
    """Put the face-up gear under the deck, and turn up new cards."""
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            put_under(state.gear_pile, state.gear_shown[slot])
    for slot in range(tables.rules.gear_shown):
        show_gear(state, tables, slot)


@compiled
def is_on_offer(state: State, tables: PackedTables, slot: int) -> bool:
    """Say whether the gear in a slot makes a move. Of equal face-up cards, only the leftmost does."""
    card = state.gear_shown[slot]
    if card == NONE:
        return False
    for earlier in range(slot):
        if state.gear_shown[earlier] != NONE and tables.gear[state.gear_shown[earlier]].row == tables.gear[card].row:
            return False
    return True


@compiled
def any_gear_left(state: State, tables: PackedTables) -> bool:
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            return True
    return cards_in(state.gear_pile) > 0


@compiled
def gear_budget(state: State, tables: PackedTables, holdings: Holdings, effect: int) -> int:
    """Return the highest printed cost of gear that the mover can meet."""
    with_bonus = earns_gear_bonus(state, tables, effect)
    budget = holdings.held[Token.SUN] + holdings.held[Token.WILDLIFE]
    budget += min(tables.bonus_sun, holdings.supply.tokens[Token.SUN]) if with_bonus else 0
    return budget + gear_discount(state, tables, with_bonus)


@compiled
def can_buy(state: State, tables: PackedTables, holdings: Holdings, effect: int) -> bool:
    budget = gear_budget(state, tables, holdings, effect)
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE and tables.gear[state.gear_shown[slot]].cost <= budget:
            return True
    return False


@compiled
def list_purchases(state: State, tables: PackedTables, holdings: Holdings, moves: Moves) -> None:
    budget = gear_budget(state, tables, holdings, state.action.effect)
    for slot in range(tables.rules.gear_shown):
        if is_on_offer(state, tables, slot):
            card = state.gear_shown[slot]
            list_move_if(moves, tables.gear[card].cost <= budget, MoveKind.BUY, card, 0)


@compiled
def list_free_gear(state: State, tables: PackedTables, moves: Moves) -> None:
    for slot in range(tables.rules.gear_shown):
        if is_on_offer(state, tables, slot):
            list_move(moves, MoveKind.TAKE_GEAR, state.gear_shown[slot], 0)
    if cards_in(state.gear_pile) > 0:
        list_move(moves, MoveKind.TAKE_GEAR, TOP_CARD, 0)


@compiled
def start_purchase(state: State, tables: PackedTables, card: int) -> None:
    """Give the mover any gear bonus, and bill the card's price."""
    with_bonus = earns_gear_bonus(state, tables, state.action.effect)
    state.buyers += state.action.effect == Effect.TRAIL_END
    if with_bonus:
        report_start(Event.GEAR_BONUS)
        sun = take_from_supply(state.supply, Token.SUN, tables.bonus_sun)
        receive(mover_of(state).tokens, state.supply, season_now(state, tables), Token.SUN, sun)
        report_end(Event.GEAR_BONUS)
    write_bill(state.bill, Token.SUN, gear_price(state, tables, card, with_bonus), 1)
    other_discounts = gear_discount(state, tables, with_bonus) - mover_of(state).gear_totals.gear_discount
    note_gear_discounts(state, tables, max(0, tables.gear[card].cost - other_discounts))
    add_task(state, TaskKind.BUY, state.action, card)


@compiled
def take_gear(state: State, tables: PackedTables, card: int, how: int) -> None:
    """Give the mover a gear card, refill its slot, and use its instant."""
    if card == TOP_CARD:
        card = take_top(state.gear_pile)
    else:
        for slot in range(tables.rules.gear_shown):  # an extra card that a card study sells lies in none
            if state.gear_shown[slot] == card:
                show_gear(state, tables, slot)
    note_taken(state, CardType.GEAR, card, how, state.bill.paid if how == HowAcquired.BOUGHT else NONE)
    add_card(mover_of(state).gear, card)
    add_gear_to_totals(mover_of(state).gear_totals, tables.gear[card])
    queue_instant(state, tables.gear[card].instant)


@compiled
def list_own_gear(state: State, tables: PackedTables, moves: Moves) -> None:
    owned, card, last_row = mover_of(state).gear, NONE, NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        if tables.gear[card].row != last_row:
            list_move(moves, MoveKind.GIVE_GEAR, card, 0)
        last_row = tables.gear[card].row


@compiled
def give_up_gear(state: State, tables: PackedTables, card: int) -> None:
    """Put one of the mover's gear cards under the deck."""
    note_given_up(state, CardType.GEAR, card)
    remove_card(mover_of(state).gear, card)
    update_gear_totals(mover_of(state), tables)
    put_under(state.gear_pile, card)


@compiled
def has_gear_for(state: State, place: int) -> bool:
    """Say whether any of the mover's gear names the site at a place."""
    return has(mover_of(state).gear_totals.sites, state.trail[place].site)


@compiled
def next_site_gear(player: Player, tables: PackedTables, site: int, effect: int, after: int) -> int:
    """Return the player's lowest gear card above `after` that has this effect at a site, or NONE."""
    card = NONE
    for _ in range(player.gear.count if has(player.gear_totals.sites, site) else 0):
        card = next_card(player.gear, card)
        if card > after and tables.gear[card].effect == effect and tables.gear[card].site == site:
            return card
    return NONE
