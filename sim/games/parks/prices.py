"""What things cost the mover, and whether a holding can pay it."""

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.games.parks.parts import Action, Park, Parts, Tokens
from sim.games.parks.state import Bill, State, mover_of, season_now
from sim.games.parks.tokens import count_tokens
from sim.games.parks.words import ICON_KINDS, Climate, Effect, Token


@compiled
def write_bill(bill: Bill, token: int, count: int, wildlife_covers: int) -> None:
    for icon in range(ICON_KINDS):
        bill.icons[icon] = count if icon == token else 0
        bill.substitutes[icon] = 0
    bill.any_icons = count if token == Token.ANY else 0
    bill.paid, bill.wildlife_covers = 0, wildlife_covers


@compiled
def bill_action(state: State, parts: Parts, action: Action, bill: Bill) -> None:
    if action.effect != Effect.PHOTO and action.effect != Effect.CANTEEN_OR_PHOTO:
        write_bill(bill, action.pay, action.pay_count, 0 if action.amounts[Token.WILDLIFE] > 0 else 1)
    elif state.camera == state.mover:
        write_bill(bill, Token.ANY, min(action.pay_count, parts.rules.camera_price), parts.rules.wildlife_covers)
    else:
        write_bill(bill, action.pay, action.pay_count, parts.rules.wildlife_covers)


@compiled
def icon_discount(state: State, parts: Parts, icon: int) -> int:
    """On parks."""
    season = season_now(state, parts)
    in_season = season.amount if (season.climate == Climate.PARK_DISCOUNT) & (season.token == icon) else 0
    return mover_of(state).kit.park_discount[icon] + in_season


@compiled
def bill_park(state: State, parts: Parts, park: Park, bill: Bill) -> None:
    for icon in range(ICON_KINDS):
        bill.icons[icon] = max(0, park.icons[icon] - icon_discount(state, parts, icon))
    bill.substitutes = mover_of(state).kit.substitutes
    bill.any_icons, bill.paid, bill.wildlife_covers = park.any_icons, 0, parts.rules.wildlife_covers


@compiled
def earns_gear_bonus(state: State, parts: Parts, effect: int) -> bool:
    return effect == Effect.TRAIL_END and state.buyers < parts.bonus_buyers


@compiled
def gear_discount(state: State, parts: Parts, with_bonus: bool) -> int:
    season = season_now(state, parts)
    discount = mover_of(state).kit.gear_discount
    discount += season.amount if season.climate == Climate.GEAR_DISCOUNT else 0
    return discount + (parts.bonus_discount if with_bonus else 0)


@compiled
def gear_price(state: State, parts: Parts, card: int, with_bonus: bool) -> int:
    """In sun."""
    return max(0, parts.gear[card].cost - gear_discount(state, parts, with_bonus))


@compiled
def count_icons(bill: Bill) -> int:
    total = 0
    for icon in range(ICON_KINDS):
        total += bill.icons[icon]
    return total


@compiled
def wildlife_needed(held: Tokens, bill: Bill) -> int:
    """The fewest icons that only wildlife can pay for."""
    lacking, has_substitutes = 0, False
    for icon in range(ICON_KINDS):
        lacking += max(0, bill.icons[icon] - held[icon])
        has_substitutes |= bill.substitutes[icon] != 0
    if lacking == 0 or not has_substitutes:
        return lacking
    # By Hall's theorem: the most by which any group of icons outnumbers the tokens that could pay for them.
    worst = 0
    for group in range(1, 1 << ICON_KINDS):
        payers, excess = group, 0
        for icon in range(ICON_KINDS):
            if has(group, icon):
                payers |= bill.substitutes[icon]
                excess += bill.icons[icon]
        for token in range(ICON_KINDS):
            excess -= held[token] if has(payers, token) else 0
        worst = max(worst, excess)
    return worst


@compiled
def can_pay(held: Tokens, bill: Bill) -> bool:
    needed = wildlife_needed(held, bill)
    spare_wildlife = held[Token.WILDLIFE] - needed
    spare_others = count_tokens(held) - count_icons(bill) - spare_wildlife
    return spare_wildlife >= 0 and spare_others + spare_wildlife * bill.wildlife_covers >= bill.any_icons
