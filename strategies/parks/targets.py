"""The parks worth collecting for, and the chance of paying for each in time. Each park has a lane."""

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.lanes import (
    LANES,
    Lanes,
    counting_from,
    first_lanes,
    lane,
    lanes_in,
    larger,
    look_up,
    power,
    smaller,
    total,
    where,
)
from sim.core.records import Record
from sim.games.parks.card_sets import next_card
from sim.games.parks.parts import Parts
from sim.games.parks.prices import park_discounts, park_price
from sim.games.parks.state import Ask, Job, Kit, State, mover_of, season_now
from sim.games.parks.words import ICON_KINDS, NONE, Token
from strategies.parks.cards import worth_beside_icons
from strategies.parks.mind import Mind, Visit
from strategies.parks.outlook import Outlook, Prices, visit_after

MOST_MISSING = 6
"""Of one type. Any more make a park no less likely."""


class Printed(Record):
    cards: Lanes
    worth: Lanes
    prices: Prices
    any_icons: Lanes
    lying: Lanes
    """The Season's tokens on each park."""


@compiled
def list_targets(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    """Of more parks than there are lanes, some are left out."""
    player, printed, reserved = mover_of(state), Printed(), NONE
    shown = min(parts.rules.parks_shown, LANES - min(player.reserved.count, LANES // 2))
    being_paid = NONE
    if state.ask == Ask.PAYMENT and state.tasks[state.task_count - 1].job == Job.VISIT:
        being_paid = state.tasks[state.task_count - 1].card
    discounts, on_parks = park_discounts(state, parts), lane(season_now(state, parts).token)
    targets = outlook.targets
    printed.cards += NONE
    for index in range(min(shown + player.reserved.count, LANES)):
        if index < shown:
            card, lying = state.parks_shown[index], state.park_tokens[index]
        else:
            reserved = next_card(player.reserved, reserved)
            card, lying = reserved, 0
        if card != NONE and card != being_paid:
            here, price = lanes_in(only(index)), parts.parks[card].price
            targets.by_token[index] = park_price(parts.parks[card], discounts + on_parks * lying)
            printed.lying = where(here, lying, printed.lying)
            printed.cards = where(here, card, printed.cards)
            printed.worth = where(here, worth_beside_icons(state, parts, mind, outlook, card), printed.worth)
            printed.any_icons = where(here, price[Token.ANY], printed.any_icons)
            for icon in range(ICON_KINDS):
                printed.prices.icons[icon] = where(here, price[icon], printed.prices.icons[icon])
    price_targets(mind, outlook, printed, discounts, on_parks)
    targets.safety = where(first_lanes(shown), 1 / (1 + mind.weights.contest * (state.seats - 1)), 1)
    targets.chance = chances_of_paying(player.kit, visit_after(mind, outlook, 0), outlook.held, targets.prices)


@compiled
def price_targets(mind: Mind, outlook: Outlook, printed: Printed, discounts: Lanes, on_parks: Lanes) -> None:
    """The last two have a lane for each token."""
    targets, rates, worth, size = outlook.targets, outlook.rates, printed.worth, printed.any_icons
    cost = size * min(outlook.spare[Token.SUN], outlook.spare[Token.WATER])
    for icon in range(ICON_KINDS):
        icons = printed.prices.icons[icon]
        worth += rates.icon[icon] * icons + rates.showing[icon] * smaller(icons, 1)
        icons = larger(icons - printed.lying * on_parks[icon] - discounts[icon], 0)
        targets.prices.icons[icon] = icons
        cost += icons * outlook.spare[icon]
        size += icons
    targets.cards, targets.prices.size = printed.cards, size
    targets.surplus = larger(worth - mind.weights.token_cost * cost - size * outlook.hoard[Token.SUN], 0)


@compiled
def set_odds(visit: Visit, odds: Lanes) -> None:
    finding, counts = 1 / (1 + odds), smaller(counting_from(0), MOST_MISSING)
    visit.odds, visit.finding = odds, finding
    for icon in range(ICON_KINDS):
        visit.finding_all[icon] = power(finding[icon], counts)
    visit.finding_all[Token.ANY] = power(finding[Token.ANY], counts)


@compiled
def chances_of_paying(kit: Kit, visit: Visit, held: Lanes, prices: Prices) -> Lanes:
    """`held` has a lane for each token. Wildlife goes to forest and mountain first."""
    chance, short = first_lanes(LANES), prices.size - total(held)
    stand_ins = chance * held[Token.WILDLIFE]
    if kit.has_substitutes:
        stand_ins += useful_substitutes(kit, held, prices)
    for icon in range(ICON_KINDS):
        lacking = larger(prices.icons[icon] - held[icon], 0)
        missing, stand_ins = larger(lacking - stand_ins, 0), larger(stand_ins - lacking, 0)
        short -= missing
        chance *= look_up(visit.finding_all[icon], smaller(missing, MOST_MISSING))
    return chance * look_up(visit.finding_all[Token.ANY], smaller(larger(short, 0), MOST_MISSING))


@compiled
def useful_substitutes(kit: Kit, held: Lanes, prices: Prices) -> Lanes:
    """Roughly how many spare tokens could pay for icons that are lacking."""
    useful = first_lanes(0)
    for icon in range(ICON_KINDS):
        spare = first_lanes(0)
        for token in range(ICON_KINDS):
            spare += larger(held[token] - prices.icons[token], 0) * has(kit.substitutes[icon], token)
        useful += smaller(spare, larger(prices.icons[icon] - held[icon], 0))
    return useful
