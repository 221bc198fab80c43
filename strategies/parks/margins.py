"""What tokens are worth: a little each, and more where the next two parks need them."""

from sim.core.compiler import compiled
from sim.core.records import I64, Flag, Real, Record
from sim.games.parks.parts import Parts, Tokens
from sim.games.parks.state import Kit, State, mover_of
from sim.games.parks.tokens import count_tokens
from sim.games.parks.words import ICON_KINDS, NONE, TOKEN_KINDS, Token
from strategies.parks.mind import MOST_HELD, Mind, Visit
from strategies.parks.outlook import Needs, Outlook
from strategies.parks.targets import Price, add_prices, chance_of_paying, promise

CROWDED_WITHIN = 5
"""So close to the token limit, a holding starts to get in its own way."""
FURTHER_TOKENS = 0.7
"""The third and later tokens of one gain, as a share of a first spare one."""


class Plan(Record):
    """The two most promising targets, by their places in the list, and the surplus that each is likely to bring."""

    first: I64
    first_worth: Real
    second: I64
    second_worth: Real
    both: Price
    can_pay_both: Flag


@compiled
def plan_visits(kit: Kit, outlook: Outlook, held: Tokens, without: int, plan: Plan) -> float:
    """With the holding now if `without` is NONE; otherwise with what is left after visiting that park."""
    total, first, second, best, next_best = count_tokens(held), 0, 0, 0.0, 0.0
    for index in range(outlook.target_count):
        target = outlook.targets[index]
        worth = promise(target)
        if without != NONE:
            chance = chance_of_paying(kit, outlook.next_visit, held, target.icons, target.total - total)
            worth = target.surplus * target.safety * chance if target.card != without else 0.0
        second = first if worth > best else index if worth > next_best else second
        first = index if worth > best else first
        best, next_best = max(best, worth), max(next_best, min(worth, best))

    plan.first, plan.second, plan.first_worth = first, second, outlook.next_visit.weight * best
    if next_best > 0:
        target = outlook.targets[second]
        add_prices(outlook.targets[first], target, plan.both)
        chance = chance_of_paying(kit, outlook.second_visit, held, plan.both.icons, plan.both.total - total)
        plan.second_worth = outlook.second_visit.weight * target.surplus * target.safety * chance
        plan.can_pay_both = chance == 1
    return plan.first_worth + plan.second_worth


@compiled
def price_spare_tokens(held: Tokens, mind: Mind, outlook: Outlook) -> None:
    for token in range(TOKEN_KINDS):
        margin, count, decay = outlook.margins[token], min(held[token], MOST_HELD - 2), mind.decay[token]
        spare, hoard = outlook.spare[token], outlook.hoard[token]
        margin.more, margin.even_more = spare * decay[count] + hoard, spare * decay[count + 1] + hoard
        margin.less, margin.even_less = (
            spare * decay[max(0, count - 1)] + hoard,
            spare * decay[max(0, count - 2)] + hoard,
        )


@compiled
def price_planned_tokens(state: State, outlook: Outlook) -> None:
    player, plan = mover_of(state), Plan()
    outlook.planned = plan_visits(player.kit, outlook, player.tokens, NONE, plan)
    first = outlook.targets[plan.first]
    add_stake(player.tokens, outlook, outlook.next_visit, first.icons, first.total, plan.first_worth)
    add_stake(player.tokens, outlook, outlook.second_visit, plan.both.icons, plan.both.total, plan.second_worth)
    for index in range(outlook.target_count):
        target = outlook.targets[index]
        is_better = (target.chance == 1) & (target.surplus > outlook.ready)
        outlook.at_risk = target.surplus * (1 - target.safety) if is_better else outlook.at_risk
        outlook.ready = target.surplus if is_better else outlook.ready
    if player.kit.extra_visit and plan.can_pay_both:
        outlook.ready = first.surplus + outlook.targets[plan.second].surplus
    outlook.hoped = promise(first)


@compiled
def add_stake(held: Tokens, outlook: Outlook, visit: Visit, icons: Needs, total: int, worth: float) -> None:
    """Each token that a price lacks raises the chance of its surplus, and each that it needs would lower it."""
    missing = -held[Token.WILDLIFE]
    for icon in range(ICON_KINDS):
        missing += max(0, icons[icon] - held[icon])
    short = total - outlook.total - max(0, missing)
    any_gain, any_loss = worth * visit.gain[ICON_KINDS], worth * visit.loss[ICON_KINDS]
    more, even_more = any_gain * (short > 0), any_gain * (short > 1)
    less, even_less = any_loss * (short >= 0), any_loss * (short >= -1)
    wild_more, wild_less = more, less
    for icon in range(ICON_KINDS):
        margin, lacking = outlook.margins[icon], min(icons[icon] - held[icon], missing)
        gain, loss = worth * visit.gain[icon], worth * visit.loss[icon]
        margin.more += gain if lacking > 0 else more
        margin.even_more += gain if lacking > 1 else even_more
        margin.less += loss if lacking >= 0 else less
        margin.even_less += loss if lacking >= -1 else even_less
        wild_more = max(wild_more, gain * (lacking > 0))
        wild_less = max(wild_less, loss * ((icons[icon] > held[icon]) & (missing >= 0)))
    margin = outlook.margins[Token.WILDLIFE]
    margin.more += wild_more
    margin.even_more += even_more
    margin.less += wild_less
    margin.even_less += wild_less


@compiled
def gaining(outlook: Outlook, token: int, amount: int) -> float:
    """Beyond the second, a token adds no more than a spare one."""
    margin = outlook.margins[token]
    further = min(margin.even_more, outlook.spare[token] * FURTHER_TOKENS + outlook.hoard[token])
    return (
        (margin.more if amount > 0 else 0.0) + (margin.even_more if amount > 1 else 0.0) + further * max(0, amount - 2)
    )


@compiled
def losing(outlook: Outlook, token: int, amount: int) -> float:
    margin = outlook.margins[token]
    return (margin.less if amount > 0 else 0.0) + margin.even_less * max(0, amount - 1)


@compiled
def burden(parts: Parts, outlook: Outlook, total: int) -> float:
    """The cost of holding so many tokens: too many for the limit, or too few for a last photo or a Year card."""
    over = total - parts.rules.token_limit
    crowded = max(0, min(0, over) + CROWDED_WITHIN)
    cost = outlook.crowding * crowded * crowded + outlook.overflow * max(0, over)
    if outlook.odd_token > 0:
        cost += outlook.odd_token * (min(total, parts.rules.token_limit) % outlook.rates.held_per)
    return cost + (outlook.last_photo if total < parts.rules.camera_price else 0.0)


@compiled
def relief(parts: Parts, outlook: Outlook, change: int) -> float:
    """From holding so many tokens more."""
    return burden(parts, outlook, outlook.total) - burden(parts, outlook, outlook.total + change)


@compiled
def change_to(state: State, parts: Parts, outlook: Outlook, after: Tokens) -> float:
    """What the mover gains if its holding becomes this."""
    held, gain = mover_of(state).tokens, 0.0
    for token in range(TOKEN_KINDS):
        change = after[token] - held[token]
        gain += gaining(outlook, token, change) - losing(outlook, token, -change)
    return gain + relief(parts, outlook, count_tokens(after) - outlook.total)


@compiled
def spare_worth(mind: Mind, outlook: Outlook, held: Tokens) -> float:
    """Of a whole holding, apart from any plan."""
    worth = 0.0
    for token in range(TOKEN_KINDS):
        worth += (
            outlook.spare[token] * mind.heap[token][min(held[token], MOST_HELD)] + outlook.hoard[token] * held[token]
        )
    return worth
