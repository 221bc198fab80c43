"""What things cost the mover, and whether a holding can pay it.

As vectors, a holding and a price have an element for each `Token`.
"""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32x8, maximum, reduce_sum
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I8, Array
from sim.games.parks.model.packed_tables import Action, PackedTables, Park, Tokens
from sim.games.parks.model.state import Bill, State, mover_of, season_now
from sim.games.parks.model.vocabulary import ICON_KINDS, Effect, SeasonEffect, Token
from sim.games.parks.rules.tokens import count_tokens


@compiled
def write_bill(bill: Bill, token: int, count: int, wildlife_covers: int) -> None:
    """Make a bill for so many of one token, or of any."""
    for icon in range(ICON_KINDS):
        bill.icons[icon] = count if icon == token else 0
        bill.substitutes[icon] = 0
    bill.any_icons = count if token == Token.ANY else 0
    bill.paid, bill.wildlife_covers = 0, wildlife_covers


@compiled
def is_photo(action: Action) -> bool:
    """Say whether an action sells a photo."""
    return (action.effect == Effect.PHOTO) | (action.effect == Effect.CANTEEN_OR_PHOTO)


@compiled
def uses_camera(state: State, action: Action) -> bool:
    return is_photo(action) & (state.camera == state.mover)


@compiled
def token_asked(state: State, action: Action) -> int:
    """Return the token that an action costs. With the camera, any token pays for a photo."""
    return Token.ANY.value if uses_camera(state, action) else action.pay


@compiled
def tokens_asked(state: State, tables: PackedTables, action: Action) -> int:
    """Return how many tokens an action costs. The camera makes a photo cheaper."""
    with_camera = min(action.pay_count, tables.rules.camera_price)
    return with_camera if uses_camera(state, action) else action.pay_count


@compiled
def wildlife_cover(tables: PackedTables, action: Action) -> int:
    """Return how many any-token icons of this action one wildlife pays for. It is never traded for wildlife."""
    return tables.rules.wildlife_covers if is_photo(action) else int(action.amounts[Token.WILDLIFE] == 0)


@compiled
def bill_action(state: State, tables: PackedTables, action: Action, bill: Bill) -> None:
    """Make the bill for an action."""
    write_bill(bill, token_asked(state, action), tokens_asked(state, tables, action), wildlife_cover(tables, action))


@compiled
def park_discounts(state: State, tables: PackedTables) -> F32x8:
    """Return the mover's discount on each icon of a park, from gear and the Season."""
    return F32x8.load(mover_of(state).gear_totals.park_discount) + F32x8.load(season_now(state, tables).park_discount)


@compiled
def park_price(park: Park, discounts: F32x8) -> F32x8:
    """Return a park's price after these discounts."""
    return maximum(park.price - discounts, 0)


@compiled
def bill_park(state: State, tables: PackedTables, park: Park, bill: Bill) -> None:
    """Make the mover's bill for a park's icons. Any wildlife in its price is paid apart, as it leaves no choice."""
    price = park_price(park, park_discounts(state, tables))
    for icon in range(ICON_KINDS):
        bill.icons[icon] = int(price[icon])
    bill.substitutes = mover_of(state).gear_totals.substitutes
    bill.any_icons, bill.paid, bill.wildlife_covers = park.any_icons, 0, tables.rules.wildlife_covers


@compiled
def earns_gear_bonus(state: State, tables: PackedTables, effect: int) -> bool:
    """Say whether buying gear with this action earns the trail end's gear bonus."""
    return effect == Effect.TRAIL_END and state.buyers < tables.bonus_buyers


@compiled
def gear_discount(state: State, tables: PackedTables, with_bonus: bool) -> int:
    season = season_now(state, tables)
    discount = mover_of(state).gear_totals.gear_discount
    discount += season.amount if season.effect == SeasonEffect.GEAR_DISCOUNT else 0
    return discount + (tables.bonus_discount if with_bonus else 0)


@compiled
def gear_price(state: State, tables: PackedTables, card: int, with_bonus: bool) -> int:
    """Return what this gear costs the mover in sun, after discounts."""
    return max(0, tables.gear[card].cost - gear_discount(state, tables, with_bonus))


@compiled
def count_icons(bill: Bill) -> int:
    """Return how many icons of the bill are unpaid, the any-token icons aside."""
    count = 0
    for icon in range(ICON_KINDS):
        count += bill.icons[icon]
    return count


@compiled
def price_on(bill: Bill) -> F32x8:
    """Return what is left of a bill as a vector."""
    return F32x8.load(bill.icons) + F32x8.one_hot(Token.ANY) * bill.any_icons


@compiled
def icons_with_substitutes(substitutes: Array[I8]) -> int:
    """Return the set of icons for which another token may pay."""
    icons = 0
    for icon in range(ICON_KINDS):
        icons |= (substitutes[icon] != 0) * only(icon)
    return icons


@compiled
def wildlife_needed(held: F32x8, price: F32x8, substitutes: Array[I8]) -> float:
    """Return the fewest icons of a price that only wildlife can pay for."""
    lacking, helped = maximum(price - held, 0) * F32x8.ones(ICON_KINDS), icons_with_substitutes(substitutes)
    if helped == 0 or reduce_sum(lacking * F32x8.from_bits(helped)) == 0:
        return reduce_sum(lacking)
    # By Hall's theorem: the most by which any group of icons outnumbers the tokens that could pay for them.
    worst = 0.0
    for group in range(1, 1 << ICON_KINDS):
        payers = group
        for icon in range(ICON_KINDS):
            payers |= has(group, icon) * substitutes[icon]
        worst = max(worst, reduce_sum(price * F32x8.from_bits(group) - held * F32x8.from_bits(payers)))
    return worst


@compiled
def is_enough(spare_tokens: int, spare_wildlife: int, wildlife_covers: int) -> bool:
    """Say whether a price is met, given the tokens beyond one per icon, and the wildlife free for any-token icons."""
    return (spare_wildlife >= 0) & (spare_tokens + spare_wildlife * (wildlife_covers - 1) >= 0)


@compiled
def can_pay(held: F32x8, price: F32x8, substitutes: Array[I8], wildlife_covers: int) -> bool:
    """Say whether a holding can pay a price, with substitutes and wildlife."""
    spare_wildlife = held[Token.WILDLIFE] - price[Token.WILDLIFE] - wildlife_needed(held, price, substitutes)
    return is_enough(int(reduce_sum(held - price)), int(spare_wildlife), wildlife_covers)


@compiled
def can_meet_price(state: State, tables: PackedTables, held: Tokens, action: Action) -> bool:
    """Say whether these tokens pay for an action, which asks for one type or for any, and takes no substitute."""
    token, count = token_asked(state, action), tokens_asked(state, tables, action)
    lacking = max(0, count - held[token]) if 0 <= token < ICON_KINDS else 0
    return is_enough(count_tokens(held) - count, held[Token.WILDLIFE] - lacking, wildlife_cover(tables, action))
