"""Finds the parks worth collecting for, and the chance of paying for each in time. Each park has a lane."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.compiler.vectors import F32_LANES, F32x8, gather, maximum, minimum, power, reduce_sum, transpose, where
from sim.core.datatypes.bits import has
from sim.core.datatypes.records import Array, Record
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, GearTotals, State, TaskKind, mover_of, season_now
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, Token
from sim.games.parks.rules.prices import park_discounts, park_price
from strategies.parks.lookups import Lookups, VisitChances
from strategies.parks.values.cards import worth_beside_icons
from strategies.parks.values.outlook import Outlook, Prices

MOST_MISSING = 6
"""Missing more than this many tokens of one type makes a park no less likely."""
WORTH = SIZE = F32_LANES - 1
"""No token uses this lane."""


class Matrix(Record):
    rows: Annotated[Array[F32x8], F32_LANES]


@compiled
def choose_targets(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """List the face-up and reserved parks as targets. If there are more than the lanes, some are left out."""
    player, targets, printed, reserved = mover_of(state), outlook.targets, Matrix(), NONE
    task = state.tasks[max(0, state.task_count - 1)]
    being_paid = task.card if (state.ask == Decision.PAYMENT) & (task.kind == TaskKind.VISIT) else NONE
    shown = min(tables.rules.parks_shown, F32_LANES - min(player.reserved.count, F32_LANES // 2))
    discounts, on_parks = park_discounts(state, tables), F32x8.one_hot(season_now(state, tables).token)
    for index in range(min(shown + player.reserved.count, F32_LANES)):
        if index < shown:
            card, off = state.parks_shown[index], discounts + on_parks * state.park_tokens[index]
        else:
            reserved = next_card(player.reserved, reserved)
            card, off = reserved, discounts
        if card != NONE and card != being_paid:
            park = tables.parks[card]
            price = park_price(park, off)
            targets.cards[index], targets.by_token[index] = card, where(F32x8.one_hot(SIZE), reduce_sum(price), price)
            printed.rows[index] = where(
                F32x8.one_hot(WORTH), worth_beside_icons(state, tables, lookups, outlook, card), park.price
            )
    price_targets(lookups, outlook, printed)
    targets.safety = lookups.safety[shown]


@compiled
def price_targets(lookups: Lookups, outlook: Outlook, printed: Matrix) -> None:
    """Set each target's price and surplus. `printed` has a row for each, with its printed price and its worth."""
    targets, rates, shows, asks = outlook.targets, outlook.rates, uninitialized(Matrix), uninitialized(Matrix)
    transpose(printed.rows, shows.rows)
    transpose(targets.by_token, asks.rows)
    worth, size = shows.rows[WORTH], asks.rows[SIZE]
    cost = shows.rows[Token.ANY] * min(outlook.spare[Token.SUN], outlook.spare[Token.WATER])
    for icon in range(ICON_KINDS):
        worth += rates.icon[icon] * shows.rows[icon] + rates.showing[icon] * minimum(shows.rows[icon], 1)
        targets.prices.icons[icon] = asks.rows[icon]
        cost += asks.rows[icon] * outlook.spare[icon]
    cost += asks.rows[Token.WILDLIFE] * outlook.spare[Token.WILDLIFE]
    targets.prices.wildlife, targets.prices.need_wildlife = asks.rows[Token.WILDLIFE], lookups.parks_need_wildlife
    targets.prices.size = size
    targets.surplus = maximum(worth - lookups.weights.token_cost * cost - size * outlook.end_worth[Token.SUN], 0)


@compiled
def set_odds(visit: VisitChances, odds: F32x8) -> None:
    """Fill in a visit's chances from the odds against finding each token."""
    finding, by_count = 1 / (1 + odds), uninitialized(Matrix)
    visit.odds, visit.finding = odds, finding
    for count in range(F32_LANES):
        by_count.rows[count] = power(finding, F32x8.splat(min(count, MOST_MISSING)))
    transpose(by_count.rows, visit.finding_all)


@compiled
def chances_of_paying(gear_totals: GearTotals, visit: VisitChances, held: F32x8, prices: Prices) -> F32x8:
    """Return the chance of paying each price with these tokens. Spare wildlife goes to forest and mountain first."""
    chance, short = F32x8.splat(1), prices.size - reduce_sum(held)
    stand_ins = chance * held[Token.WILDLIFE]
    if prices.need_wildlife:
        to_find = maximum(prices.wildlife - stand_ins, 0)
        stand_ins, short = maximum(stand_ins - prices.wildlife, 0), short - to_find
        chance = gather(visit.finding_all[Token.WILDLIFE], minimum(to_find, MOST_MISSING))
    if gear_totals.has_substitutes:
        stand_ins += useful_substitutes(gear_totals, held, prices)
    for icon in range(ICON_KINDS):
        lacking = maximum(prices.icons[icon] - held[icon], 0)
        covered = minimum(lacking, stand_ins)
        missing, stand_ins = lacking - covered, stand_ins - covered
        short -= missing
        chance *= gather(visit.finding_all[icon], minimum(missing, MOST_MISSING))
    return chance * gather(visit.finding_all[Token.ANY], minimum(maximum(short, 0), MOST_MISSING))


@compiled
def useful_substitutes(gear_totals: GearTotals, held: F32x8, prices: Prices) -> F32x8:
    """Return roughly how many spare tokens could pay for the icons that are lacking."""
    useful = F32x8.splat(0)
    for icon in range(ICON_KINDS):
        spare = F32x8.splat(0)
        for token in range(ICON_KINDS):
            spare += maximum(held[token] - prices.icons[token], 0) * has(gear_totals.substitutes[icon], token)
        useful += minimum(spare, maximum(prices.icons[icon] - held[icon], 0))
    return useful
