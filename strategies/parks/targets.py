"""The parks worth collecting for, and the chance of paying for each in time."""

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.core.records import I64, Record
from sim.games.parks.card_sets import next_card
from sim.games.parks.parts import Parts, Tokens
from sim.games.parks.prices import icon_discount
from sim.games.parks.state import Ask, Job, Kit, State, mover_of, season_now
from sim.games.parks.words import ICON_KINDS, NONE, Token
from strategies.parks.cards import park_worth
from strategies.parks.mind import MOST_MISSING, Mind, Visit
from strategies.parks.outlook import MAX_TARGETS, Needs, Outlook, Target


class Price(Record):
    icons: Needs
    total: I64


@compiled
def list_targets(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    discounts, reserved, card = Price(), mover_of(state).reserved, NONE
    for icon in range(ICON_KINDS):
        discounts.icons[icon] = icon_discount(state, parts, icon)
    being_paid = NONE
    if state.ask == Ask.PAYMENT and state.tasks[state.task_count - 1].job == Job.VISIT:
        being_paid = state.tasks[state.task_count - 1].card
    safety = 1 / (1 + mind.weights.contest * (state.seats - 1))
    for slot in range(parts.rules.parks_shown):
        if state.parks_shown[slot] != NONE and state.parks_shown[slot] != being_paid:
            add_target(state, parts, mind, outlook, discounts, state.parks_shown[slot], state.park_tokens[slot], safety)
    for _ in range(reserved.count):
        card = next_card(reserved, card)
        if card != being_paid:
            add_target(state, parts, mind, outlook, discounts, card, 0, 1.0)


@compiled
def add_target(
    state: State, parts: Parts, mind: Mind, outlook: Outlook, discounts: Price, card: int, on_it: int, safety: float
) -> None:
    player, park, token = mover_of(state), parts.parks[card], season_now(state, parts).token
    target = outlook.targets[room_for_target(outlook)]
    total, cost = park.any_icons, park.any_icons * min(outlook.spare[Token.SUN], outlook.spare[Token.WATER])
    for icon in range(ICON_KINDS):
        target.icons[icon] = max(0, park.icons[icon] - discounts.icons[icon] - (on_it if icon == token else 0))
        cost += target.icons[icon] * outlook.spare[icon]
        total += target.icons[icon]
    cost = mind.weights.token_cost * cost + total * outlook.hoard[Token.SUN]
    target.card, target.total, target.safety = card, total, safety
    target.surplus = max(0.0, park_worth(state, parts, mind, outlook, park) - cost)
    target.chance = chance_of_paying(player.kit, outlook.next_visit, player.tokens, target.icons, total - outlook.total)


@compiled
def room_for_target(outlook: Outlook) -> int:
    """A free place in the list, or else that of the least promising."""
    if outlook.target_count < MAX_TARGETS:
        outlook.target_count += 1
        return outlook.target_count - 1
    weakest = 0
    for index in range(1, MAX_TARGETS):
        if promise(outlook.targets[index]) < promise(outlook.targets[weakest]):
            weakest = index
    return weakest


@compiled
def promise(target: Target) -> float:
    """The surplus that a park is likely to bring at the next visit."""
    return target.surplus * target.safety * target.chance


@compiled
def chance_of_paying(kit: Kit, visit: Visit, held: Tokens, icons: Needs, short: int) -> float:
    """`short` is the whole price less the whole holding. Wildlife goes to forest and mountain first."""
    chance, stand_ins = 1.0, held[Token.WILDLIFE]
    if kit.has_substitutes:
        stand_ins += useful_substitutes(kit, held, icons)
    for icon in range(ICON_KINDS):
        lacking = max(0, icons[icon] - held[icon])
        covered = min(lacking, stand_ins)
        stand_ins -= covered
        short -= lacking - covered
        chance *= visit.finding[icon][min(lacking - covered, MOST_MISSING)]
    return chance * visit.finding[ICON_KINDS][min(max(0, short), MOST_MISSING)]


@compiled
def useful_substitutes(kit: Kit, held: Tokens, icons: Needs) -> int:
    """Roughly how many spare tokens could pay for icons that are lacking."""
    lacking, payers, spare = 0, 0, 0
    for icon in range(ICON_KINDS):
        if (kit.substitutes[icon] != 0) & (icons[icon] > held[icon]):
            lacking, payers = lacking + icons[icon] - held[icon], payers | kit.substitutes[icon]
    for token in range(ICON_KINDS):
        spare += max(0, held[token] - icons[token]) if has(payers, token) else 0
    return min(lacking, spare)


@compiled
def add_prices(first: Target, second: Target, both: Price) -> None:
    both.total = first.total + second.total
    for icon in range(ICON_KINDS):
        both.icons[icon] = first.icons[icon] + second.icons[icon]
