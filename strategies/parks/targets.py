"""The parks worth collecting for, and the chance of paying for each in time. Each park has a lane."""

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.core.lanes import LANES, Lanes, first_lanes, lane, larger, power, smaller, total, where
from sim.core.records import Record
from sim.games.parks.card_sets import next_card
from sim.games.parks.parts import Parts
from sim.games.parks.prices import icon_discount
from sim.games.parks.state import Ask, Job, Kit, State, mover_of, season_now
from sim.games.parks.words import ICON_KINDS, NONE, Token
from strategies.parks.cards import worth_beside_icons
from strategies.parks.mind import Mind, Visit
from strategies.parks.outlook import Outlook, Prices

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
    printed.cards += NONE
    for index in range(min(shown + player.reserved.count, LANES)):
        if index < shown:
            card = state.parks_shown[index]
            printed.lying = where(lane(index), state.park_tokens[index], printed.lying)
        else:
            card = reserved = next_card(player.reserved, reserved)
        if card != NONE and card != being_paid:
            here, price = lane(index), mind.prices[card]
            printed.cards = where(here, card, printed.cards)
            printed.worth = where(here, worth_beside_icons(state, parts, mind, outlook, card), printed.worth)
            printed.any_icons = where(here, price[Token.ANY], printed.any_icons)
            for icon in range(ICON_KINDS):
                printed.prices.icons[icon] = where(here, price[icon], printed.prices.icons[icon])
    price_targets(state, parts, mind, outlook, printed)
    targets = outlook.targets
    targets.safety = where(first_lanes(shown), 1 / (1 + mind.weights.contest * (state.seats - 1)), 1)
    targets.chance = chances_of_paying(player.kit, outlook.next_visit, outlook.held, targets.prices)


@compiled
def price_targets(state: State, parts: Parts, mind: Mind, outlook: Outlook, printed: Printed) -> None:
    targets, rates, worth, size = outlook.targets, outlook.rates, printed.worth, printed.any_icons
    cost = size * min(outlook.spare[Token.SUN], outlook.spare[Token.WATER])
    for icon in range(ICON_KINDS):
        icons = printed.prices.icons[icon]
        worth += rates.icon[icon] * icons + rates.showing[icon] * smaller(icons, 1)
        lying = printed.lying * (icon == season_now(state, parts).token)
        icons = larger(icons - lying - icon_discount(state, parts, icon), 0)
        targets.prices.icons[icon] = icons
        cost += icons * outlook.spare[icon]
        size += icons
    targets.cards, targets.prices.size = printed.cards, size
    targets.surplus = larger(worth - mind.weights.token_cost * cost - size * outlook.hoard[Token.SUN], 0)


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
        chance *= power(visit.finding[icon], smaller(missing, MOST_MISSING))
    return chance * power(visit.finding[Token.ANY], smaller(larger(short, 0), MOST_MISSING))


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


@compiled
def price_by_token(prices: Prices, index: int) -> Lanes:
    """One park's price, with a lane for each token."""
    price, rest = first_lanes(0), prices.size[index]
    for icon in range(ICON_KINDS):
        price = where(lane(icon), prices.icons[icon][index], price)
        rest -= prices.icons[icon][index]
    return where(lane(Token.ANY), rest, price)
