"""Values tokens. Each is worth a little, and more if the next two parks need it."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.compiler.vectors import (
    F32_LANES,
    F64_LANES,
    HIGHEST_POWER,
    F32x8,
    F64x4,
    argmax,
    equal,
    maximum,
    minimum,
    power,
    reduce_max,
    reduce_sum,
    store,
    where,
)
from sim.core.datatypes.records import I64, Record
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import GearTotals
from sim.games.parks.model.vocabulary import ICON_KINDS, Token
from strategies.parks.lookups import Lookups, VisitChances
from strategies.parks.values.outlook import USUAL_AMOUNT, ByToken, Outlook, Prices, visit_after
from strategies.parks.values.targets import SIZE, chances_of_paying

CROWDED_WITHIN = 5
"""Holding tokens starts to cost something this close to the token limit."""
UNCHANGED = 4
"""The lane of `Outlook.holding_savings` for an unchanged number of tokens."""


class VisitPlan(Record):
    """The surplus that each target is likely to bring, as the next visit and as the one after the best of those."""

    as_first: F32x8
    first: I64
    as_second: F32x8
    both: Prices
    chance_of_both: F32x8


class Doubles(Record):
    first: ByToken
    second: ByToken
    bonus: ByToken


@compiled
def plan_visits(
    gear_totals: GearTotals,
    lookups: Lookups,
    outlook: Outlook,
    held: F32x8,
    prize: F32x8,
    chance: F32x8,
    plan: VisitPlan,
) -> float:
    """Pick the best two targets to visit next, and return the surplus that they are likely to bring."""
    targets, both = outlook.targets, plan.both
    plan.as_first = outlook.next_weight * prize * chance
    plan.first, plan.as_second = argmax(plan.as_first), F32x8.splat(0)
    if outlook.second_weight > 0:
        both.size = targets.prices.size + targets.by_token[plan.first][SIZE]
        both.wildlife = targets.prices.wildlife + targets.by_token[plan.first][Token.WILDLIFE]
        both.need_wildlife = targets.prices.need_wildlife
        for icon in range(ICON_KINDS):
            both.icons[icon] = targets.prices.icons[icon] + targets.by_token[plan.first][icon]
        plan.chance_of_both = chances_of_paying(gear_totals, visit_after(lookups, outlook, 1), held, both)
        plan.as_second = where(F32x8.one_hot(plan.first), 0, outlook.second_weight * prize) * plan.chance_of_both
    return reduce_max(plan.as_first) + reduce_max(plan.as_second)


@compiled
def plan_after(gear_totals: GearTotals, lookups: Lookups, outlook: Outlook, left: F32x8, visited: int) -> float:
    """Return what the next two visits would bring with the tokens that are left after visiting a park now."""
    targets = outlook.targets
    if outlook.time.visits == 0:
        return 0.0
    prize = where(equal(F32x8.load(targets.cards), visited), 0, targets.surplus * targets.safety)
    chance = chances_of_paying(gear_totals, visit_after(lookups, outlook, 0), left, targets.prices)
    return plan_visits(gear_totals, lookups, outlook, left, prize, chance, uninitialized(VisitPlan))


@compiled
def price_spare_tokens(lookups: Lookups, outlook: Outlook) -> None:
    held, decay, end_worth = outlook.held, lookups.decay, outlook.end_worth
    last_but_one = outlook.spare * power(decay, minimum(maximum(held - 2, 0), HIGHEST_POWER))
    last = where(held > 1, last_but_one * decay, last_but_one)
    following = where(held > 0, last * decay, last)
    outlook.even_less, outlook.less = last_but_one + end_worth, last + end_worth
    outlook.more, outlook.even_more = following + end_worth, following * decay + end_worth


@compiled
def price_planned_tokens(gear_totals: GearTotals, lookups: Lookups, outlook: Outlook) -> None:
    targets, plan = outlook.targets, uninitialized(VisitPlan)
    prize = targets.surplus * targets.safety
    targets.chance = chances_of_paying(gear_totals, visit_after(lookups, outlook, 0), outlook.held, targets.prices)
    outlook.planned = plan_visits(gear_totals, lookups, outlook, outlook.held, prize, targets.chance, plan)
    first, second = plan.first, argmax(plan.as_second)
    price = targets.by_token[first]
    add_visit_worth(outlook, visit_after(lookups, outlook, 0), price, reduce_max(plan.as_first))
    if outlook.second_weight > 0:
        add_visit_worth(
            outlook, visit_after(lookups, outlook, 1), price + targets.by_token[second], reduce_max(plan.as_second)
        )
    outlook.ready = reduce_max(targets.surplus * (targets.chance >= 1))
    if gear_totals.extra_visit and plan.as_second[second] > 0 and plan.chance_of_both[second] == 1:
        outlook.ready = targets.surplus[first] + targets.surplus[second]


@compiled
def add_visit_worth(outlook: Outlook, visit: VisitChances, price: F32x8, worth: float) -> None:
    """Add a planned visit's worth to the tokens: gaining a missing one raises its chance, and losing one lowers it."""
    icons, wildlife, gap = F32x8.ones(ICON_KINDS), F32x8.one_hot(Token.WILDLIFE), price - outlook.held
    wildlife_gap, asks_wildlife = F32x8.splat(gap[Token.WILDLIFE]), wildlife * (price > 0)
    missing = F32x8.splat(reduce_sum(where(icons, maximum(gap, 0), 0))) + minimum(wildlife_gap, 0)
    short = F32x8.splat(price[SIZE]) - outlook.total - maximum(wildlife_gap, 0) - maximum(missing, 0)
    gain, loss = worth * visit.odds, worth * (1 - visit.finding)
    lacking = where(icons, minimum(gap, missing), where(asks_wildlife, gap, -F32_LANES))
    more, less = at_stake(gain, lacking > 0, short > 0), at_stake(loss, lacking >= 0, short >= 0)
    wild_more = maximum(more, reduce_max(where(lacking > 0, gain, 0)))
    wild_less = maximum(less, where(missing >= 0, reduce_max(where(where(icons, gap, 0) > 0, loss, 0)), 0))
    outlook.more += where(wildlife, wild_more, more)
    outlook.less += where(wildlife, wild_less, less)
    outlook.even_more += at_stake(gain, lacking > 1, short > 1)
    outlook.even_less += where(wildlife - asks_wildlife, wild_less, at_stake(loss, lacking >= -1, short >= -1))


@compiled
def at_stake(stakes: F32x8, is_lacking: F32x8, is_short: F32x8) -> F32x8:
    """Return each token's own stake if the price lacks its type, or that of any token if the price is only short."""
    return where(is_lacking, stakes, where(is_short, stakes[Token.ANY], 0))


@compiled
def gain_worth(outlook: Outlook, token: int, amount: int) -> float:
    """Return the worth of gaining this many of a token, without any bonus."""
    if amount <= 0:
        return 0.0
    later = outlook.even_more[token] + outlook.further[token] * (amount - 2)
    return outlook.more[token] + later * (amount > 1)


@compiled
def list_yields(outlook: Outlook) -> None:
    doubles = uninitialized(Doubles)
    store(doubles.first, outlook.more)
    store(doubles.second, outlook.even_more)
    store(doubles.bonus, outlook.bonuses)
    for token in range(0, F32_LANES, F64_LANES):
        first, bonus = F64x4.load(doubles.first, token), F64x4.load(doubles.bonus, token)
        store(outlook.yields[1], first + bonus, token)
        store(outlook.yields[2], first + F64x4.load(doubles.second, token) + bonus, token)


@compiled
def yield_of(outlook: Outlook, token: int, amount: int) -> float:
    """Return the worth of gaining this many of a token, with any bonus."""
    if amount <= USUAL_AMOUNT:
        return outlook.yields[amount][token]
    return gain_worth(outlook, token, amount) + outlook.bonuses[token]


@compiled
def loss_worth(outlook: Outlook, token: int, amount: int) -> float:
    """Return the cost of losing this many of a token."""
    return outlook.less[token] * (amount > 0) + outlook.even_less[token] * max(0, amount - 1)


@compiled
def holding_costs(tables: PackedTables, outlook: Outlook, fewest: int) -> F32x8:
    """Return the cost of holding this many tokens, and of each of the next seven numbers.

    They may be too many for the limit, or too few for a last photo or a Year card.
    """
    counts = F32x8.count_from(fewest)
    over = counts - tables.rules.token_limit
    crowded = maximum(minimum(over, 0) + CROWDED_WITHIN, 0)
    cost = outlook.crowding * crowded * crowded + outlook.overflow * maximum(over, 0)
    if outlook.time.visits > 0:
        return cost
    if outlook.odd_token > 0:
        cost += outlook.odd_token * (minimum(counts, tables.rules.token_limit) % outlook.rates.held_per)
    return cost + outlook.last_photo * (counts < tables.rules.camera_price)


@compiled
def price_holding(tables: PackedTables, outlook: Outlook) -> None:
    nearby = holding_costs(tables, outlook, outlook.total - UNCHANGED)
    outlook.holding_savings = nearby[UNCHANGED] - nearby


@compiled
def holding_saving(tables: PackedTables, outlook: Outlook, change: int) -> float:
    """Return how much the cost of holding tokens falls when their number changes by this much."""
    is_near = 0 <= UNCHANGED + change < F32_LANES
    return outlook.holding_savings[UNCHANGED + change] if is_near else far_holding_saving(tables, outlook, change)


@compiled
def far_holding_saving(tables: PackedTables, outlook: Outlook, change: int) -> float:
    return holding_costs(tables, outlook, outlook.total)[0] - holding_costs(tables, outlook, outlook.total + change)[0]


@compiled
def change_to(tables: PackedTables, outlook: Outlook, after: F32x8) -> float:
    """Return what the mover gains if its tokens become these."""
    change = after - outlook.held
    gains = outlook.more * (change > 0) + where(change > 1, outlook.even_more + outlook.further * (change - 2), 0)
    losses = where(change < 0, outlook.less - outlook.even_less * (change + 1), 0)
    return reduce_sum(gains - losses) + holding_saving(tables, outlook, int(reduce_sum(change)))


@compiled
def spare_worth(lookups: Lookups, outlook: Outlook, held: F32x8) -> F32x8:
    """Return the worth of all the tokens held of each type, apart from any plan."""
    shares = lookups.decay_sum * (1 - power(lookups.decay, minimum(held, HIGHEST_POWER)))
    return outlook.spare * shares + outlook.end_worth * held
