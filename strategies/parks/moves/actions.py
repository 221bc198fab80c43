"""Values the action of a site, a canteen or a campsite, before its choices are made."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.compiler.vectors import F32x8, reduce_max, where
from sim.core.datatypes.bits import without_lowest
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import State, mover_of
from sim.games.parks.model.vocabulary import EVERY_ICON, ICON_KINDS, NONE, Effect, Token
from sim.games.parks.rules.prices import tokens_asked
from sim.games.parks.rules.tokens import kinds_among
from strategies.parks.lookups import Lookups
from strategies.parks.moves import parks_and_gear
from strategies.parks.values import cards
from strategies.parks.values.outlook import FILLS_COUNTED, Outlook
from strategies.parks.values.paying import price_of
from strategies.parks.values.tokens import gain_worth, holding_saving, yield_of

WORTHLESS = -1.0
"""The rating of an action that the mover cannot pay for, except with a token that it has yet to pick up."""


@compiled
def rank_fills(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Find the best empty canteens, and what filling one, two and three of them would gain."""
    empty, card, best = mover_of(state).empty_canteens, NONE, outlook.fills.best_canteens
    for _ in range(empty.count):
        card = next_card(empty, card)
        action = tables.canteens[card].action
        if action.effect == Effect.GAIN:
            worth = amounts_gain(state, tables, outlook, action, 1) - lookups.weights.fill_threshold
        else:
            worth = canteen_yield(state, tables, lookups, outlook, action) - lookups.weights.swap_fill_threshold
        for place in range(FILLS_COUNTED):
            worth, best[place] = min(worth, best[place]), max(worth, best[place])
    for place in range(FILLS_COUNTED):
        gain = lookups.weights.fill_now * max(0.0, best[place] - outlook.more[Token.WATER])
        outlook.fills.gains[place + 1] = outlook.fills.gains[place] + gain
    outlook.fills.are_ranked = True


@compiled
def fill_threshold(lookups: Lookups, action: Action) -> float:
    return lookups.weights.fill_threshold if action.effect == Effect.GAIN else lookups.weights.swap_fill_threshold


@compiled
def fills_gain(outlook: Outlook, fresh_water: int) -> float:
    """Return the gain from the canteens that this much fresh water could fill."""
    return outlook.fills.gains[min(fresh_water, FILLS_COUNTED)]


@compiled
def amounts_gain(state: State, tables: PackedTables, outlook: Outlook, action: Action, paid: int) -> float:
    """Return the gain from an action's tokens, after paying this many."""
    gain, count, kinds = 0.0, -paid, action.kinds
    while kinds != 0:
        token, kinds = lowest_bit(kinds), without_lowest(kinds)
        amount = min(action.amounts[token], state.supply.tokens[token])
        gain += yield_of(outlook, token, amount)
        count += amount
    return gain + holding_saving(tables, outlook, count)


@compiled
def water_gain(state: State, outlook: Outlook, action: Action) -> float:
    return fills_gain(outlook, min(action.amounts[Token.WATER], state.supply.tokens[Token.WATER]))


@compiled
def tokens_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    """Return the gain from paying an action's price and taking its tokens, with the fills that they allow."""
    gain = amounts_gain(state, tables, outlook, action, action.pay_count) + water_gain(state, outlook, action)
    return gain if action.pay_count == 0 else gain - price_of(state, tables, outlook, action)


@compiled
def swap_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, given: int, taken: int) -> float:
    gain = (outlook.more[taken] - outlook.less[given]) * (given != taken)
    gain += fills_gain(outlook, (taken == Token.WATER) & (state.supply.fresh_water == 0))
    return gain + outlook.bonuses[taken]


@compiled
def exchange_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    gains = (outlook.more + outlook.bonuses) * (F32x8.load(state.supply.tokens) > 0) * F32x8.ones(ICON_KINDS)
    held = kinds_among(mover_of(state).tokens) & EVERY_ICON
    if count_bits(held) == 1 and not tables.rules.same_type_exchange:  # that type is the one to be handed in
        gains = where(F32x8.one_hot(lowest_bit(held)), 0, gains)
    best = reduce_max(gains)
    second = max(0.0, best - outlook.next_least_missed) if action.repeat > 1 else 0.0
    return max(0.0, best - outlook.least_missed) + lookups.weights.second_exchange * second


@compiled
def photo_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    if state.photos_left == 0:
        return WORTHLESS
    gain = cards.photo_worth(state, tables, outlook) + holding_saving(
        tables, outlook, -tokens_asked(state, tables, action)
    )
    if action.effect == Effect.CANTEEN_OR_PHOTO:
        gain += cards.camera_worth(state, tables, lookups, outlook)
    return max(WORTHLESS, gain - price_of(state, tables, outlook, action))


@compiled
def new_canteen_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    if state.canteen_deck.left == 0:
        return 0.0
    return cards.canteen_worth(state, lookups, outlook) + outlook.bonuses[Token.CANTEEN]


@compiled
def canteen_yield(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    """Return the gain from a canteen's action, counting the room that the spent water leaves."""
    effect = action.effect
    if effect == Effect.GAIN:
        return amounts_gain(state, tables, outlook, action, 1)
    if effect == Effect.EXCHANGE:
        return exchange_gain(state, tables, lookups, outlook, action)
    if effect == Effect.PHOTO:
        return photo_gain(state, tables, lookups, outlook, action)
    if effect == Effect.CANTEEN:
        return new_canteen_gain(state, tables, lookups, outlook) + amounts_gain(state, tables, outlook, action, 1)
    trade = amounts_gain(state, tables, outlook, action, action.pay_count) - price_of(state, tables, outlook, action)
    if effect == Effect.TRADE:
        return max(WORTHLESS, trade)
    return max(trade, parks_and_gear.best_reservation(state, tables, lookups, outlook, effect))


@compiled
def action_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    """Return the gain from any action but copying."""
    effect = action.effect
    if effect == Effect.GAIN or effect == Effect.TRADE:
        return max(WORTHLESS, tokens_gain(state, tables, lookups, outlook, action))
    if effect == Effect.CANTEEN_OR_PHOTO:
        return max(
            new_canteen_gain(state, tables, lookups, outlook), photo_gain(state, tables, lookups, outlook, action)
        )
    if effect == Effect.PARK_OR_GEAR:
        return parks_and_gear.lookout_gain(state, tables, lookups, outlook)
    if effect == Effect.EXCHANGE or effect == Effect.PHOTO or effect == Effect.TRADE_OR_RESERVE:
        return canteen_yield(state, tables, lookups, outlook, action)
    gain = cards_gain(state, tables, lookups, outlook, effect) + tokens_gain(state, tables, lookups, outlook, action)
    return max(WORTHLESS, gain)


@compiled
def cards_gain(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, effect: int) -> float:
    """Return the gain from all that a campsite gives apart from its tokens."""
    w, player = lookups.weights, mover_of(state)
    if effect == Effect.YEAR_DRAW:
        return cards.new_year_worth(state, tables, lookups) * w.year_choice * (tables.rules.years_drawn - 1)
    if effect == Effect.GEAR_REFRESH:
        return cards.unseen_gear_worth(lookups, outlook, w.fresh_gear)
    if effect == Effect.SWAP_CARD:
        return cards.best_new_card(state, tables, lookups, outlook) - cards.least_missed_card(
            state, tables, lookups, outlook
        )
    if effect == Effect.EMPTY_CANTEENS:
        count = player.full_canteens.count
        water = gain_worth(outlook, Token.WATER, count) + holding_saving(tables, outlook, count)
        return water + count * w.emptied_canteen * outlook.time.trail_left + (w.refill if count > 0 else 0.0)
    if effect == Effect.RESERVE_RELIGHT:
        return parks_and_gear.best_reservation(state, tables, lookups, outlook, effect) + (
            0.0 if player.campfire else w.campfire
        )
    return new_canteen_gain(state, tables, lookups, outlook) + w.refill
