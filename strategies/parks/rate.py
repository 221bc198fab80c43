"""Rates the moves of any decision in PARKS."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import clear_bytes, record_in
from sim.core.compiler.vectors import F32x8
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has
from sim.games.parks.model.moves import TOP_CARD, MoveKind, first_of, kind_of, second_of
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import Decision, State, Step, mover_of, site_at
from sim.games.parks.model.vocabulary import NONE, Effect, Token
from sim.games.parks.rules.prices import count_icons
from strategies.heuristic import Ratings
from strategies.parks.lookups import Lookups
from strategies.parks.moves import actions, parks_and_gear, sites
from strategies.parks.moves.route import rate_hikes
from strategies.parks.values import cards
from strategies.parks.values.outlook import OUTLOOK_BYTES, Outlook
from strategies.parks.values.paying import left_after_any_icons, left_after_icons
from strategies.parks.values.planning import add_action_outlook, compute_outlook, compute_time_left
from strategies.parks.values.tokens import change_to, loss_worth

TIE = 1e-6
"""This small rating keeps an even trade from being made."""
WITHOUT_TOKENS = sum(
    1 << effect
    for effect in (
        Effect.GAIN,
        Effect.CAMERA,
        Effect.YEAR,
        Effect.GEAR,
        Effect.CANTEEN,
        Effect.SWAP_CARD,
        Effect.NEW_CARD,
    )
)
"""The set of effects that cost no token."""
WITHOUT_WATER = sum(1 << effect for effect in (Effect.TRAIL_END, Effect.PARK_OR_GEAR, Effect.CANTEEN_OR_PHOTO))
"""The set of common effects whose options are rated without regard to filling a canteen."""


@compiled
def rate(state: State, tables: PackedTables, lookups: Lookups, moves: Moves, ratings: Ratings) -> None:
    """Rate each listed move in points."""
    outlook, question = record_in(Outlook, ratings.notes), state.ask
    clear_bytes(outlook, OUTLOOK_BYTES)
    compute_time_left(state, tables, lookups, outlook.time)
    with_plan = needs_a_plan(state, tables, lookups, moves) & (outlook.time.visits > 0)
    compute_outlook(state, tables, lookups, outlook, with_plan)
    if question == Decision.PAYMENT or question == Decision.DISCARD:
        for index in range(moves.count):
            ratings.of[index] = rate_payment(state, tables, lookups, outlook, moves.items[index])
        return
    add_action_outlook(state, tables, lookups, outlook)
    if question != Decision.FILL and (question != Decision.ACTION or not has(WITHOUT_WATER, state.action.effect)):
        actions.rank_fills(state, tables, lookups, outlook)
    if question == Decision.HIKE:
        rate_hikes(state, tables, lookups, outlook, moves, ratings)
    else:
        for index in range(moves.count):
            ratings.of[index] = rate_option(state, tables, lookups, outlook, moves.items[index])


@compiled
def needs_a_plan(state: State, tables: PackedTables, lookups: Lookups, moves: Moves) -> bool:
    """Return whether this decision needs a plan for the next two visits.

    A choice among free things does not. Nor does keeping back wildlife that no park asks for or, before the last
    season, filling a plain canteen.
    """
    if state.ask == Decision.PAYMENT:
        is_plain = kind_of(moves.items[0]) == MoveKind.PAY_ICONS and not mover_of(state).gear_totals.has_substitutes
        return lookups.parks_need_wildlife or not is_plain
    if state.ask == Decision.ACTION:
        return not has(WITHOUT_TOKENS, state.action.effect)
    if state.ask != Decision.FILL:
        return state.ask != Decision.KEEP_YEAR and state.ask != Decision.RETURN_YEAR
    if state.season == tables.rules.seasons:
        return True
    for index in range(moves.count - 1):
        if tables.canteens[first_of(moves.items[index])].action.effect == Effect.GAIN:
            return False
    return not can_wait(state, tables)


@compiled
def can_wait(state: State, tables: PackedTables) -> bool:
    """Return whether a canteen that exchanges or trades is better filled after taking the site's tokens."""
    return state.step == Step.EARLY_FILLS and site_at(state, tables, state.place).effect == Effect.GAIN


@compiled
def rate_payment(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, move: int) -> float:
    """Rate a payment or a discard by the tokens that would be left once all that is owed is paid."""
    kind, token, icon, bill = kind_of(move), first_of(move), second_of(move), state.bill
    left, owed = outlook.held - F32x8.one_hot(token) * (kind != MoveKind.PAY_ICONS), bill.any_icons
    if count_icons(bill) > 0:
        left = left_after_icons(
            left, F32x8.load(bill.icons) - F32x8.one_hot(icon) * (kind == MoveKind.PAY), bill.substitutes
        )
    else:
        owed -= bill.wildlife_covers if token == Token.WILDLIFE else 1
    left = left_after_any_icons(outlook, left, owed, bill.wildlife_covers)
    fills = min(state.supply.fresh_water, int(left[Token.WATER]), mover_of(state).empty_canteens.count)
    kept_fresh = lookups.weights.fresh_water * fills if kind != MoveKind.DISCARD else 0.0
    return change_to(tables, outlook, left) + kept_fresh + TIE * left[Token.WILDLIFE]


@compiled
def rate_option(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, move: int) -> float:
    kind, first, action = kind_of(move), first_of(move), state.action
    if kind == MoveKind.SKIP:
        return TIE
    if kind == MoveKind.FILL:
        return rate_fill(state, tables, lookups, outlook, tables.canteens[first].action)
    if kind == MoveKind.VISIT:
        return parks_and_gear.visit_gain(state, tables, lookups, outlook, first)
    if kind == MoveKind.RESERVE:
        return parks_and_gear.reserve_gain(state, tables, lookups, outlook, first, action.effect)
    if kind == MoveKind.BUY:
        return parks_and_gear.purchase_gain(state, tables, lookups, outlook, first, action.effect)
    if kind == MoveKind.EXCHANGE:
        return actions.swap_gain(state, tables, lookups, outlook, first, second_of(move))
    if kind == MoveKind.PHOTO:
        return actions.photo_gain(state, tables, lookups, outlook, action)
    if kind == MoveKind.CANTEEN:
        return actions.new_canteen_gain(state, tables, lookups, outlook) + 2 * TIE * (action.effect == Effect.CANTEEN)
    if kind == MoveKind.GAIN:
        return max(2 * TIE, actions.tokens_gain(state, tables, lookups, outlook, action))
    if kind == MoveKind.TRADE:
        return max(actions.WORTHLESS, actions.tokens_gain(state, tables, lookups, outlook, action))
    if kind == MoveKind.SITE_SWAP:
        return actions.tokens_gain(state, tables, lookups, outlook, tables.gear[first].action)
    if kind == MoveKind.CAMP:
        return actions.action_gain(state, tables, lookups, outlook, tables.campsites[first].action)
    if kind == MoveKind.USE_SITE:
        token = state.trail[state.place].weather
        weather = sites.weather_gain(tables, outlook, token) if token != NONE else 0.0
        return weather + sites.site_gain(state, tables, lookups, outlook, state.place)
    if kind == MoveKind.COPY:
        wildlife = second_of(move)
        price = loss_worth(outlook, action.pay, action.pay_count - wildlife) + loss_worth(
            outlook, Token.WILDLIFE, wildlife
        )
        return (
            actions.action_gain(state, tables, lookups, outlook, site_at(state, tables, first)) - price - TIE * wildlife
        )
    return rate_card(state, tables, lookups, outlook, kind, first)


@compiled
def rate_fill(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, action: Action) -> float:
    if action.effect != Effect.GAIN and can_wait(state, tables):
        return -TIE
    gain = actions.canteen_yield(state, tables, lookups, outlook, action)
    if state.ask == Decision.BOTTLE:
        return gain
    return gain - outlook.less[Token.WATER] - actions.fill_threshold(lookups, action)


@compiled
def rate_card(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, kind: int, card: int) -> float:
    """Rate taking or giving up a Year card, gear or the camera."""
    if kind == MoveKind.KEEP_YEAR:
        return cards.own_year_worth(state, tables, lookups, outlook, card)
    if kind == MoveKind.RETURN_YEAR or kind == MoveKind.GIVE_YEAR:
        return -cards.own_year_worth(state, tables, lookups, outlook, card)
    if kind == MoveKind.GIVE_GEAR:
        return -cards.gear_worth(state, tables, lookups, outlook, card, True)
    if kind == MoveKind.TAKE_YEAR:
        return cards.new_year_worth(state, tables, lookups) + 2 * TIE
    if kind == MoveKind.CAMERA:
        return cards.camera_worth(state, tables, lookups, outlook) + 2 * TIE
    if card == TOP_CARD:
        return cards.unseen_gear_worth(lookups, outlook, lookups.weights.blind_gear) + 2 * TIE
    return cards.gear_worth(state, tables, lookups, outlook, card, False) + 2 * TIE
