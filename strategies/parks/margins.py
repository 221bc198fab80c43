"""What tokens are worth: a little each, and more where the next two parks need them."""

from sim.core.compiler import compiled
from sim.core.records import I64, Real, Record
from sim.games.parks.parts import Parts, Tokens
from sim.games.parks.state import Kit, State, mover_of
from sim.games.parks.tokens import count_tokens
from sim.games.parks.words import ICON_KINDS, NONE, TOKEN_KINDS, Token
from strategies.parks.mind import MOST_HELD, Mind, Visit
from strategies.parks.outlook import Margin, Needs, Outlook
from strategies.parks.targets import Price, add_prices, chance_of_paying, promise

CROWDED_WITHIN = 5
"""So close to the token limit, a holding starts to get in its own way."""
FURTHER_TOKENS = 0.7
"""The third and later tokens of one gain, as a share of a first spare one."""


class Plan(Record):
    """Places in the list of targets, with the surplus that each is likely to bring."""

    first: I64
    first_worth: Real
    runner_up: I64
    runner_up_worth: Real
    second: I64
    second_worth: Real


@compiled
def plan_visits(kit: Kit, mind: Mind, outlook: Outlook, held: Tokens, without: int, plan: Plan) -> float:
    """With the holding now if `without` is NONE; otherwise with what is left after visiting that park."""
    total = count_tokens(held)
    for index in range(outlook.target_count):
        target = outlook.targets[index]
        worth = promise(target)
        if without != NONE:
            chance = chance_of_paying(kit, outlook.next_visit, held, target.icons, target.total - total)
            worth = target.surplus * target.safety * chance if target.card != without else 0.0
        is_best, is_next = worth > plan.first_worth, worth > plan.runner_up_worth
        plan.runner_up = plan.first if is_best else index if is_next else plan.runner_up
        plan.runner_up_worth = max(plan.runner_up_worth, min(worth, plan.first_worth))
        plan.first = index if is_best else plan.first
        plan.first_worth = max(plan.first_worth, worth)

    both = Price()
    for index in range(outlook.target_count if outlook.second_visit.weight > 0 else 0):
        target = outlook.targets[index]
        add_prices(outlook.targets[plan.first], target, both)
        chance = chance_of_paying(kit, outlook.second_visit, held, both.icons, both.total - total)
        worth = target.surplus * target.safety * chance if (index != plan.first) & (target.card != without) else 0.0
        plan.second = index if worth > plan.second_worth else plan.second
        plan.second_worth = max(plan.second_worth, worth)

    plan.first_worth *= outlook.next_visit.weight
    plan.runner_up_worth *= outlook.next_visit.weight * mind.weights.runner_up
    plan.second_worth *= outlook.second_visit.weight
    return plan.first_worth + plan.runner_up_worth + plan.second_worth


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
def price_planned_tokens(state: State, mind: Mind, outlook: Outlook) -> None:
    player, plan, both = mover_of(state), Plan(), Price()
    outlook.planned = plan_visits(player.kit, mind, outlook, player.tokens, NONE, plan)
    first, runner_up = outlook.targets[plan.first], outlook.targets[plan.runner_up]
    add_prices(first, outlook.targets[plan.second], both)
    add_stake(player.tokens, outlook, outlook.next_visit, first.icons, first.total, plan.first_worth)
    add_stake(player.tokens, outlook, outlook.next_visit, runner_up.icons, runner_up.total, plan.runner_up_worth)
    add_stake(player.tokens, outlook, outlook.second_visit, both.icons, both.total, plan.second_worth)


@compiled
def add_stake(held: Tokens, outlook: Outlook, visit: Visit, icons: Needs, total: int, worth: float) -> None:
    """Each token that a price lacks raises the chance of its surplus, and each that it needs would lower it."""
    missing = -held[Token.WILDLIFE]
    for icon in range(ICON_KINDS):
        missing += max(0, icons[icon] - held[icon])
    short = total - outlook.total - max(0, missing)
    any_gain, any_loss = worth * visit.gain[ICON_KINDS], worth * visit.loss[ICON_KINDS]
    wild = Margin()
    wild.more, wild.even_more = (any_gain if short > 0 else 0.0), (any_gain if short > 1 else 0.0)
    wild.less, wild.even_less = (any_loss if short >= 0 else 0.0), (any_loss if short >= -1 else 0.0)
    spare = Margin()
    spare.more, spare.even_more, spare.less, spare.even_less = wild.more, wild.even_more, wild.less, wild.even_less
    for icon in range(ICON_KINDS):
        margin, lacking = outlook.margins[icon], icons[icon] - held[icon]
        gain, loss = worth * visit.gain[icon], worth * visit.loss[icon]
        more = gain if min(lacking, missing) > 0 else spare.more
        margin.more += more
        margin.even_more += gain if min(lacking, missing) > 1 else spare.even_more
        margin.less += loss if min(lacking, missing) >= 0 else spare.less
        margin.even_less += loss if min(lacking, missing) >= -1 else spare.even_less
        wild.more = max(wild.more, more)
        wild.less = max(wild.less, loss if (lacking > 0) & (missing >= 0) else 0.0)
    margin = outlook.margins[Token.WILDLIFE]
    margin.more += wild.more
    margin.even_more += wild.even_more
    margin.less += wild.less
    margin.even_less += wild.less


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
    """The cost of holding so many tokens, near or over the limit; or too few for the camera's last photo."""
    over = total - parts.rules.token_limit
    crowded = max(0, min(0, over) + CROWDED_WITHIN)
    cost = outlook.crowding * crowded * crowded + outlook.overflow * max(0, over)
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
