"""What tokens are worth: a little each, and more where the next two parks need them."""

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
from strategies.parks.lookups import Lookups, Visit
from strategies.parks.values.outlook import USUAL_AMOUNT, Outlook, Prices, Reals, visit_after
from strategies.parks.values.targets import SIZE, chances_of_paying

CROWDED_WITHIN = 5
"""So close to the token limit, a holding starts to get in its own way."""
UNCHANGED = 4
"""The lane of `reliefs` for a holding that stays the same size."""


class VisitPlan(Record):
    """The surplus that each target is likely to bring, as the next visit and as the one after the best of those."""

    as_first: F32x8
    first: I64
    as_second: F32x8
    both: Prices
    chance_of_both: F32x8


class Exact(Record):
    first: Reals
    second: Reals
    bonus: Reals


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
    targets, both = outlook.targets, plan.both
    plan.as_first = outlook.next_weight * prize * chance
    plan.first, plan.as_second = argmax(plan.as_first), F32x8.splat(0)
    if outlook.second_weight > 0:
        both.size = targets.prices.size + targets.by_token[plan.first][SIZE]
        for icon in range(ICON_KINDS):
            both.icons[icon] = targets.prices.icons[icon] + targets.by_token[plan.first][icon]
        plan.chance_of_both = chances_of_paying(gear_totals, visit_after(lookups, outlook, 1), held, both)
        plan.as_second = where(F32x8.one_hot(plan.first), 0, outlook.second_weight * prize) * plan.chance_of_both
    return reduce_max(plan.as_first) + reduce_max(plan.as_second)


@compiled
def plan_after(gear_totals: GearTotals, lookups: Lookups, outlook: Outlook, left: F32x8, visited: int) -> float:
    """What the next two visits would bring, with what is left after visiting a park now."""
    targets = outlook.targets
    if outlook.time.visits == 0:
        return 0.0
    prize = where(equal(F32x8.load(targets.cards), visited), 0, targets.surplus * targets.safety)
    chance = chances_of_paying(gear_totals, visit_after(lookups, outlook, 0), left, targets.prices)
    return plan_visits(gear_totals, lookups, outlook, left, prize, chance, uninitialized(VisitPlan))


@compiled
def price_spare_tokens(lookups: Lookups, outlook: Outlook) -> None:
    held, decay, hoard = outlook.held, lookups.decay, outlook.hoard
    last_but_one = outlook.spare * power(decay, minimum(maximum(held - 2, 0), HIGHEST_POWER))
    last = where(held > 1, last_but_one * decay, last_but_one)
    following = where(held > 0, last * decay, last)
    outlook.even_less, outlook.less = last_but_one + hoard, last + hoard
    outlook.more, outlook.even_more = following + hoard, following * decay + hoard


@compiled
def price_planned_tokens(gear_totals: GearTotals, lookups: Lookups, outlook: Outlook) -> None:
    targets, plan = outlook.targets, uninitialized(VisitPlan)
    prize = targets.surplus * targets.safety
    targets.chance = chances_of_paying(gear_totals, visit_after(lookups, outlook, 0), outlook.held, targets.prices)
    outlook.planned = plan_visits(gear_totals, lookups, outlook, outlook.held, prize, targets.chance, plan)
    first, second = plan.first, argmax(plan.as_second)
    price = targets.by_token[first]
    add_stake(outlook, visit_after(lookups, outlook, 0), price, reduce_max(plan.as_first))
    if outlook.second_weight > 0:
        add_stake(
            outlook, visit_after(lookups, outlook, 1), price + targets.by_token[second], reduce_max(plan.as_second)
        )
    outlook.ready = reduce_max(targets.surplus * (targets.chance >= 1))
    if gear_totals.extra_visit and plan.as_second[second] > 0 and plan.chance_of_both[second] == 1:
        outlook.ready = targets.surplus[first] + targets.surplus[second]


@compiled
def add_stake(outlook: Outlook, visit: Visit, price: F32x8, worth: float) -> None:
    """Each token that a price lacks raises the chance of its surplus, and each that it needs would lower it."""
    icons, wildlife, gap = F32x8.ones(ICON_KINDS), F32x8.one_hot(Token.WILDLIFE), price - outlook.held
    missing = F32x8.splat(reduce_sum(where(icons, maximum(gap, 0), 0))) - outlook.held[Token.WILDLIFE]
    short = F32x8.splat(price[SIZE]) - outlook.total - maximum(missing, 0)
    gain, loss = worth * visit.odds, worth * (1 - visit.finding)
    lacking = where(icons, minimum(gap, missing), -F32_LANES)
    more, less = at_stake(gain, lacking > 0, short > 0), at_stake(loss, lacking >= 0, short >= 0)
    wild_more = maximum(more, reduce_max(where(lacking > 0, gain, 0)))
    wild_less = maximum(less, where(missing >= 0, reduce_max(where(where(icons, gap, 0) > 0, loss, 0)), 0))
    outlook.more += where(wildlife, wild_more, more)
    outlook.less += where(wildlife, wild_less, less)
    outlook.even_more += at_stake(gain, lacking > 1, short > 1)
    outlook.even_less += where(wildlife, wild_less, at_stake(loss, lacking >= -1, short >= -1))


@compiled
def at_stake(stakes: F32x8, is_lacking: F32x8, is_short: F32x8) -> F32x8:
    """A token has its own stake if the price lacks its type, and that of any token if the price is only short."""
    return where(is_lacking, stakes, where(is_short, stakes[Token.ANY], 0))


@compiled
def gaining(outlook: Outlook, token: int, amount: int) -> float:
    if amount <= 0:
        return 0.0
    later = outlook.even_more[token] + outlook.further[token] * (amount - 2)
    return outlook.more[token] + later * (amount > 1)


@compiled
def list_yields(outlook: Outlook) -> None:
    exact = uninitialized(Exact)
    store(exact.first, outlook.more)
    store(exact.second, outlook.even_more)
    store(exact.bonus, outlook.bonuses)
    for token in range(0, F32_LANES, F64_LANES):
        first, bonus = F64x4.load(exact.first, token), F64x4.load(exact.bonus, token)
        store(outlook.yields[1], first + bonus, token)
        store(outlook.yields[2], first + F64x4.load(exact.second, token) + bonus, token)


@compiled
def yield_of(outlook: Outlook, token: int, amount: int) -> float:
    """From gaining so many, with any bonus."""
    if amount <= USUAL_AMOUNT:
        return outlook.yields[amount][token]
    return gaining(outlook, token, amount) + outlook.bonuses[token]


@compiled
def losing(outlook: Outlook, token: int, amount: int) -> float:
    return outlook.less[token] * (amount > 0) + outlook.even_less[token] * max(0, amount - 1)


@compiled
def burdens(tables: PackedTables, outlook: Outlook, fewest: int) -> F32x8:
    """The cost of holding so many tokens, and each of the next numbers.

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
def price_burden(tables: PackedTables, outlook: Outlook) -> None:
    nearby = burdens(tables, outlook, outlook.total - UNCHANGED)
    outlook.reliefs = nearby[UNCHANGED] - nearby


@compiled
def relief(tables: PackedTables, outlook: Outlook, change: int) -> float:
    """From holding so many tokens more."""
    is_near = 0 <= UNCHANGED + change < F32_LANES
    return outlook.reliefs[UNCHANGED + change] if is_near else far_relief(tables, outlook, change)


@compiled
def far_relief(tables: PackedTables, outlook: Outlook, change: int) -> float:
    return burdens(tables, outlook, outlook.total)[0] - burdens(tables, outlook, outlook.total + change)[0]


@compiled
def change_to(tables: PackedTables, outlook: Outlook, after: F32x8) -> float:
    """What the mover gains if its holding becomes this."""
    change = after - outlook.held
    gains = outlook.more * (change > 0) + where(change > 1, outlook.even_more + outlook.further * (change - 2), 0)
    losses = where(change < 0, outlook.less - outlook.even_less * (change + 1), 0)
    return reduce_sum(gains - losses) + relief(tables, outlook, int(reduce_sum(change)))


@compiled
def spare_worth(lookups: Lookups, outlook: Outlook, held: F32x8) -> F32x8:
    """Of a whole holding, apart from any plan."""
    heap = lookups.endless_heap * (1 - power(lookups.decay, minimum(held, HIGHEST_POWER)))
    return outlook.spare * heap + outlook.hoard * held
