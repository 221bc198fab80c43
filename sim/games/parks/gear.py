"""Buying, taking and giving up gear."""

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.games.parks.card_sets import Cards, add_card, next_card, remove_card
from sim.games.parks.history import note_given_up, note_shown, note_taken
from sim.games.parks.means import Means
from sim.games.parks.moves import TOP_CARD, Do, offer, offer_if
from sim.games.parks.parts import Gear, Parts
from sim.games.parks.piles import cards_in, put_under, take_top
from sim.games.parks.prices import earns_gear_bonus, gear_discount, gear_price, write_bill
from sim.games.parks.state import Job, Kit, Player, State, mover_of, season_now
from sim.games.parks.tasks import add_task, queue_instant
from sim.games.parks.tokens import receive, take_from_supply
from sim.games.parks.words import ICON_KINDS, NONE, Effect, How, Kind, Perk, Token


@compiled
def show_gear(state: State, parts: Parts, slot: int) -> None:
    state.gear_shown[slot] = take_top(state.gear_pile)
    if state.gear_shown[slot] != NONE:
        note_shown(state, parts.park_count + state.gear_shown[slot])


@compiled
def refresh_gear(state: State, parts: Parts) -> None:
    for slot in range(parts.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            put_under(state.gear_pile, state.gear_shown[slot])
    for slot in range(parts.rules.gear_shown):
        show_gear(state, parts, slot)


@compiled
def is_on_offer(state: State, parts: Parts, slot: int) -> bool:
    """Of equal face-up cards, only the leftmost makes a move."""
    card = state.gear_shown[slot]
    if card == NONE:
        return False
    for earlier in range(slot):
        if state.gear_shown[earlier] != NONE and parts.gear[state.gear_shown[earlier]].row == parts.gear[card].row:
            return False
    return True


@compiled
def any_gear_left(state: State, parts: Parts) -> bool:
    for slot in range(parts.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            return True
    return cards_in(state.gear_pile) > 0


@compiled
def gear_budget(state: State, parts: Parts, means: Means, effect: int) -> int:
    """The highest printed cost that the mover can meet."""
    with_bonus = earns_gear_bonus(state, parts, effect)
    budget = means.held[Token.SUN] + means.held[Token.WILDLIFE]
    budget += min(parts.bonus_sun, means.bank.supply[Token.SUN]) if with_bonus else 0
    return budget + gear_discount(state, parts, with_bonus)


@compiled
def can_buy(state: State, parts: Parts, means: Means, effect: int) -> bool:
    budget = gear_budget(state, parts, means, effect)
    for slot in range(parts.rules.gear_shown):
        if state.gear_shown[slot] != NONE and parts.gear[state.gear_shown[slot]].cost <= budget:
            return True
    return False


@compiled
def list_purchases(state: State, parts: Parts, means: Means, moves: Moves) -> None:
    budget = gear_budget(state, parts, means, state.action.effect)
    for slot in range(parts.rules.gear_shown):
        if is_on_offer(state, parts, slot):
            card = state.gear_shown[slot]
            offer_if(moves, parts.gear[card].cost <= budget, Do.BUY, card, 0)


@compiled
def list_free_gear(state: State, parts: Parts, moves: Moves) -> None:
    for slot in range(parts.rules.gear_shown):
        if is_on_offer(state, parts, slot):
            offer(moves, Do.TAKE_GEAR, state.gear_shown[slot], 0)
    if cards_in(state.gear_pile) > 0:
        offer(moves, Do.TAKE_GEAR, TOP_CARD, 0)


@compiled
def start_purchase(state: State, parts: Parts, card: int) -> None:
    with_bonus = earns_gear_bonus(state, parts, state.action.effect)
    state.buyers += state.action.effect == Effect.TRAIL_END
    if with_bonus:
        sun = take_from_supply(state.bank, Token.SUN, parts.bonus_sun)
        receive(mover_of(state).tokens, state.bank, season_now(state, parts), Token.SUN, sun)
    write_bill(state.bill, Token.SUN, gear_price(state, parts, card, with_bonus), 1)
    add_task(state, Job.BUY, state.action, card)


@compiled
def take_gear(state: State, parts: Parts, card: int, how: int) -> None:
    if card == TOP_CARD:
        card = take_top(state.gear_pile)
    else:
        for slot in range(parts.rules.gear_shown):  # a spare that an experiment sells lies in none
            if state.gear_shown[slot] == card:
                show_gear(state, parts, slot)
    note_taken(state, Kind.GEAR, card, how, state.bill.paid if how == How.BOUGHT else NONE)
    add_card(mover_of(state).gear, card)
    stow(mover_of(state).kit, parts.gear[card])
    queue_instant(state, parts.gear[card].instant)


@compiled
def list_own_gear(state: State, parts: Parts, moves: Moves) -> None:
    owned, card, last_row = mover_of(state).gear, NONE, NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        if parts.gear[card].row != last_row:
            offer(moves, Do.GIVE_GEAR, card, 0)
        last_row = parts.gear[card].row


@compiled
def give_up_gear(state: State, parts: Parts, card: int) -> None:
    note_given_up(state, Kind.GEAR, card)
    remove_card(mover_of(state).gear, card)
    repack(mover_of(state), parts)
    put_under(state.gear_pile, card)


@compiled
def repack(player: Player, parts: Parts) -> None:
    kit = Kit()
    pack(player.gear, parts, kit)
    player.kit = kit


@compiled
def pack(owned: Cards, parts: Parts, kit: Kit) -> None:
    """Sum gear up in a blank kit."""
    card = NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        stow(kit, parts.gear[card])


@compiled
def stow(kit: Kit, gear: Gear) -> None:
    kit.cost += gear.cost
    if gear.perk == Perk.PARK_DISCOUNT:
        for icon in range(ICON_KINDS):
            kit.park_discount[icon] += gear.action.amounts[icon]
    elif gear.perk == Perk.GEAR_DISCOUNT:
        kit.gear_discount += gear.action.amounts[Token.SUN]
    elif gear.perk == Perk.SUBSTITUTE:
        kit.substitutes[gear.instead_of] |= only(gear.action.pay)
        kit.has_substitutes = True
    elif gear.perk == Perk.EXTRA_VISIT:
        kit.extra_visit = True
    elif gear.perk == Perk.REVISIT:
        kit.revisit = True
    else:
        kit.sites |= only(gear.site)


@compiled
def has_gear_for(state: State, place: int) -> bool:
    """Whether any of the mover's gear names the site there."""
    return has(mover_of(state).kit.sites, state.trail[place].site)


@compiled
def next_site_gear(player: Player, parts: Parts, site: int, perk: int, after: int) -> int:
    """The player's lowest card above this one that has a perk at a site, or NONE."""
    card = NONE
    for _ in range(player.gear.count if has(player.kit.sites, site) else 0):
        card = next_card(player.gear, card)
        if card > after and parts.gear[card].perk == perk and parts.gear[card].site == site:
            return card
    return NONE
