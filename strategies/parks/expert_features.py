"""What the expert's network sees of PARKS. Cards appear by their columns, and never by their ids.

Beside plain counts, it is given the heuristic's own estimates, so that it can value a card that it never saw.
"""

from enum import IntEnum
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import clear_bytes, count_bits, lowest_bit, record_in
from sim.core.compiler.vectors import F32_LANES, F32x8, argmax, maximum, reduce_max, reduce_sum, to_bits, where
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.records import I32, Array, Real, Record
from sim.games.parks.model.card_sets import CardSet, holds, next_card
from sim.games.parks.model.moves import TOP_CARD, MoveKind, first_of, kind_of, second_of
from sim.games.parks.model.packed_tables import Action, Gear, PackedTables
from sim.games.parks.model.state import PLACES, Decision, State, awaits_trail, has_tent, mover_of, season_now, site_at
from sim.games.parks.model.trail_map import sites_after
from sim.games.parks.model.vocabulary import (
    ICON_KINDS,
    NONE,
    TOKEN_KINDS,
    Counts,
    Effect,
    GearEffect,
    SeasonEffect,
    Token,
)
from sim.games.parks.rules.possible import campsite_on
from sim.games.parks.rules.prices import count_icons, earns_gear_bonus, gear_price, park_discounts, park_price
from sim.games.parks.rules.scoring import year_count
from strategies.expert_inputs import (
    GAP_BANDS,
    Features,
    FeatureSet,
    Inputs,
    add,
    add3,
    add3_if,
    add_amount,
    gap_band,
    rule_out,
)
from strategies.heuristic import Notes
from strategies.parks.lookups import Lookups
from strategies.parks.moves import actions, sites
from strategies.parks.values import cards
from strategies.parks.values.outlook import OUTLOOK_BYTES, Outlook
from strategies.parks.values.paying import left_after_any_icons, left_after_icons
from strategies.parks.values.planning import add_action_outlook, compute_outlook, compute_time_left
from strategies.parks.values.years import icons_gain, year_worth

LATER = 4
"""The seasons after this one, from 0."""
STAGES = 3 * LATER
"""Those seasons, crossed with the mover's hikers on the trail."""
STEPS = 12
"""The steps from a place to the trail end."""
ACTIONS = TOKEN_KINDS + 1 + len(Effect)
"""A gain of one type of token, a gain of several, and then each other effect."""
DECISIONS = len(Decision)
QUESTIONS = DECISIONS + len(Effect)
GEAR = len(GearEffect) + 3 * ICON_KINDS + TOKEN_KINDS
"""Each effect, with discounts, substitutes and site swaps told apart by their tokens."""
POINTS = range(1, 6)
SHORT = 7
"""How many tokens a park still lacks."""
NO_PARK = 99.0
POINTS_AT_THE_END, POINTS_PER_SEASON, POINTS_PER_TOKEN = 7.0, 10.5, 0.5
"""These give the value a start near the truth, without which most of the hidden layer goes dead in early training."""


class Hike(IntEnum):
    """The estimates that describe a hike."""

    PASSED_FOR_GOOD = 0
    LEFT_TO_OTHER_HIKER = 1
    VISIT_AT_END = 2
    SITE = 3
    VISIT_AT_LOOKOUT = 4
    NEXT_FREE_SITE = 5
    STEPS_TO_IT = 6
    GEAR_ON_SITE = 7


class OfPosition(FeatureSet):
    """The features of a position. Each comment names the counts; after a colon comes the amount, if it has one."""

    QUESTION = QUESTIONS, LATER  # decision or action, seasons left
    TURN_ORDER = range(2, 6), 5, LATER  # players, place in the turn order, seasons left
    TIME = STAGES, 6  # stage, sixths of the trail left
    SEASON = len(SeasonEffect), Token.CANTEEN + 2, TOKEN_KINDS  # effect, trigger, token
    HELD = TOKEN_KINDS, 8, LATER  # token, number held, seasons left
    TOKEN_WORTH = TOKEN_KINDS  # token: its worth
    TOTAL_HELD = range(-12, 3), STAGES  # tokens beyond the limit, stage
    FRESH_WATER = 3, 3  # fresh water, empty canteens
    SUPPLY = 2, 4  # whether photos or wildlife run short, how many are left
    TARGET = 2 * LATER, POINTS, SHORT  # seasons left and whether reserved, a park's points, tokens short
    LACKING = ICON_KINDS  # icon: how many the best park lacks
    READY = 7, STAGES  # points of the best park that can be paid for, stage
    READY_TWICE = 5, STAGES  # tokens short of two parks, stage
    PLAN = 2 * STAGES  # stage: the worth of the planned visits, and of one now
    RESERVED = 5, STAGES  # parks reserved, stage
    CANTEEN = ACTIONS, 2, LATER  # its action, whether full, seasons left
    CANTEENS = 4, 4  # empty, full
    GEAR_OWNED = GEAR, LATER  # type, seasons left
    GEAR_WORTH = LATER  # seasons left: the worth of all gear owned
    GEAR_SHOWN = 2 * LATER  # seasons left: the worth of the best on show, and the best affordable
    YEAR = len(Counts), TOKEN_KINDS + 1, LATER  # what it counts, its token, seasons left
    YEAR_SHORT = 2, 8, LATER  # whether it scores in groups, shortfall, seasons left
    YEAR_POINTS = LATER  # seasons left: the expected points
    YEAR_RATES = ICON_KINDS + 3  # icons, gear, instants and wildlife: the Year points of one more
    CAMERA = 2, STAGES  # whether held, stage
    FIRST = 3, 3, LATER  # who has claimed the first place, buyers of gear, seasons left
    CAMPFIRE = 2, 3, 5  # whether lit, hikers out, free sites ahead
    HIKERS = STEPS, STEPS  # steps left to the rear hiker, and to the front one
    RIVAL_HIKERS = STEPS, STEPS  # the same for a rival
    RIVALS_LEFT = 10, 10  # rivals' hikers out, the most steps that a rival has left
    RIVAL_READY = 3, LATER  # rivals with five tokens or more, seasons left
    SITE_AHEAD = ACTIONS, 2, 2  # its action, whether both hikers can reach it, whether occupied
    TRAIL_WORTH = 2 * LATER  # seasons left: the worth of the sites ahead of one hiker, and of both
    EXTRAS_AHEAD = 2 * LATER  # seasons left: weather tokens, and tents
    CAMPSITE = ACTIONS, TOKEN_KINDS + 2  # an open campsite's action, its price


class OfMove(FeatureSet):
    """The features of a move."""

    KIND = len(MoveKind), STAGES  # kind of move, stage
    GAP = QUESTIONS, GAP_BANDS  # decision or action, how far below the best the heuristic rates it
    GAP_POINTS = len(MoveKind)  # kind of move: that gap
    ACTION = 3, ACTIONS, LATER  # site, canteen or campsite, its action, seasons left
    GAINED = TOKEN_KINDS, 8, LATER  # token, number then held, seasons left
    SPENT = TOKEN_KINDS, 6, LATER  # the same
    TOTAL_AFTER = range(-12, 3), 2, 2  # tokens beyond the limit, whether more, whether seasons are left
    READY_AFTER = 7, 7  # points of the best affordable park, before and after
    NEAR_AFTER = 2, 7, 3  # whether seasons are left, points of the best park one token off, hikers out
    PROGRESS = 2 * LATER  # seasons left: the progress towards all parks, and towards the best
    FILLS = 3, 3  # water gained, empty canteens
    STRIDE = 9, 3, LATER  # sites passed, rear or front or last hiker, seasons left
    STEPS_LEFT = STEPS, STEPS  # to this hiker, and to the other
    RACE = STEPS, 12  # the mover's steps left, the slowest rival's
    OCCUPIED = 3, 5, 3  # which hiker, free sites beyond, hikers there
    WEATHER = TOKEN_KINDS + 1, 2, LATER  # token, whether a tent, seasons left
    SKIPPED = ACTIONS, 2  # a passed site's action, whether the other hiker can still use it
    NEXT_SITE = ACTIONS, 2  # its action, whether occupied
    FREE_AHEAD = 6, 2, 3  # free sites beyond, whether the campfire stays lit, which hiker
    BEHIND = 2, 3, 6  # whether the other hiker is behind, rivals just behind, all behind
    VACATED = ACTIONS, 3  # the action of the site left, who is behind it
    HIKE_WORTH = len(Hike)  # which estimate: its points
    FINISH = 7, 3, LATER  # points of the best affordable park, which hiker, seasons left
    FINISH_RACE = 8, 3, 4  # rivals' hikers out, which hiker, the bonuses still open
    PARK = 2, POINTS, LATER  # whether a visit, points, seasons left
    PARK_PRICE = 2, POINTS, 8  # whether a visit, points, tokens
    PARK_INSTANT = 2, len(Effect), LATER  # whether a visit, its instant, seasons left
    PARK_YEARS = 2  # whether a visit: its Year points
    PARK_SOURCE = 2, 3, 5  # whether a visit, face up or reserved or unseen, parks reserved
    RESERVE_SHORT = POINTS, SHORT, LATER  # points, tokens short, seasons left
    PARK_WANTED = 2, 4  # whether a visit, rivals who can nearly pay for it
    CLAIMS_FIRST = 5, LATER  # place in the turn order, seasons left
    GEAR_KIND = 2, GEAR, LATER  # whether given up, type, seasons left
    GEAR_PRICE = 5, LATER  # price, seasons left
    GEAR_OVERLAP = GEAR, 3  # type, how many of it are owned
    CARD_WORTH = 4  # a photo's price, a Year card, gear gained, gear lost: its worth
    YEAR = 2 * len(Counts), TOKEN_KINDS + 1, 5  # what it counts and whether kept, its token, the size of a group
    PHOTO = 2, 4, LATER  # whether with the camera, pairs of tokens held, seasons left


class Survey(Record):
    """What the features of one decision share. It lies in the heuristic's notes, which start with the outlook."""

    outlook: Outlook
    points: F32x8
    """What each of the outlook's target parks is worth, in whole points."""
    short: F32x8
    """How many tokens each still lacks."""
    ready: I32
    """The points of the best park that can be paid for."""
    later: I32
    stage: I32
    rivals_steps: I32
    """The most steps that a rival has left."""
    gains: sites.Gains
    actions: Annotated[Array[I32], PLACES]
    worth: Annotated[Array[Real], PLACES]
    """What each free site ahead would give, with its weather."""
    behind: Annotated[Array[I32], PLACES + 1]
    """How many rivals' hikers stand before each place."""


@compiled
def describe(state: State, tables: PackedTables, lookups: Lookups, notes: Notes, inputs: Inputs) -> None:
    """Add the features of the position and of each candidate move."""
    survey = record_in(Survey, notes)
    complete_outlook(state, tables, lookups, survey.outlook, inputs.count > 0)
    take_survey(state, tables, lookups, survey)
    question = DECISIONS + state.action.effect if state.ask == Decision.ACTION else state.ask
    add(inputs.of_position, OfPosition.QUESTION, question, survey.later)
    describe_position(state, tables, lookups, survey, inputs)
    for index in range(inputs.count):
        out, move = inputs.of_moves[index], inputs.moves[index]
        add(out, OfMove.KIND, kind_of(move), survey.stage)
        add(out, OfMove.GAP, question, gap_band(inputs, index))
        add_amount(out, OfMove.GAP_POINTS, kind_of(move), 2 * (inputs.best_rating - inputs.ratings[index]))
        if kind_of(move) == MoveKind.HIKE:
            describe_hike(state, tables, survey, first_of(move), second_of(move), out)
        else:
            describe_option(state, tables, lookups, survey, move, out)
            if is_wasteful(state, survey, inputs, move):
                rule_out(inputs, index)


@compiled
def is_wasteful(state: State, survey: Survey, inputs: Inputs, move: int) -> bool:
    """Say whether a move declines a canteen that was just filled, or spends wildlife where a plain token would do."""
    kind, rates = kind_of(move), survey.outlook.rates
    if kind == MoveKind.SKIP:
        return state.ask == Decision.ACTION and state.action.effect == Effect.TRADE_OR_RESERVE
    takes_any = kind == MoveKind.PAY and count_icons(state.bill) == 0 and state.bill.wildlife_covers == 1
    if (takes_any or kind == MoveKind.DISCARD) and first_of(move) == Token.WILDLIFE:
        for other in range(inputs.count):
            token = first_of(inputs.moves[other])  # water may be about to fill a canteen, which wildlife cannot
            if token < Token.WATER and rates.held[token] <= rates.held[Token.WILDLIFE]:
                return True
    return False


@compiled
def complete_outlook(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, is_current: bool) -> None:
    """Add all that the heuristic did not need, if the outlook is of this decision. Otherwise compute it afresh."""
    if not (is_current and outlook.has_plan):
        clear_bytes(outlook, OUTLOOK_BYTES)
        compute_time_left(state, tables, lookups, outlook.time)
        compute_outlook(state, tables, lookups, outlook, True)
    if not outlook.fills.are_ranked:
        add_action_outlook(state, tables, lookups, outlook)
        actions.rank_fills(state, tables, lookups, outlook)


@compiled
def take_survey(state: State, tables: PackedTables, lookups: Lookups, survey: Survey) -> None:
    outlook, player = survey.outlook, mover_of(state)
    survey.later = min(outlook.time.seasons_after, LATER - 1)
    survey.stage = 3 * survey.later + min(player.hikers_out, 2)
    points = F32x8.splat(0)
    for lane in range(min(tables.rules.parks_shown + player.reserved.count, F32_LANES)):
        if outlook.targets.prices.size[lane] > 0 or outlook.targets.surplus[lane] > 0:
            points += F32x8.one_hot(lane) * tables.parks[outlook.targets.cards[lane]].points
    survey.points = points
    survey.short = tokens_short(outlook, survey.points, outlook.held)
    survey.ready = int(reduce_max(points * (survey.short < 1)))

    rearmost = player.hiker_places.rearmost
    ahead = sites_after(state, rearmost)
    sites.rate_sites(state, tables, lookups, outlook, ahead, survey.gains)
    if 0 < rearmost < state.trail_end:
        survey.actions[rearmost] = action_type(site_at(state, tables, rearmost))
    while ahead != 0:
        place, ahead = lowest_bit(ahead), without_lowest(ahead)
        token, survey.actions[place] = state.trail[place].weather, action_type(site_at(state, tables, place))
        survey.worth[place] = max(0.0, survey.gains.at[place]) + (token != NONE) * outlook.more[max(token, 0)]
    survey.behind[0], survey.rivals_steps = 0, 0
    for place in range(state.trail_end + 1):
        own = (place == rearmost) + (place == player.hiker_places.foremost)
        survey.behind[place + 1] = survey.behind[place] + max(0, state.trail[place].hikers - own)
    for seat in range(state.seats):
        steps = (seat != state.mover) * state.players[seat].hiker_places.steps_left
        survey.rivals_steps = max(survey.rivals_steps, steps)


@compiled
def tokens_short(outlook: Outlook, points: F32x8, held: F32x8) -> F32x8:
    """Return how many more tokens each target park would take, with these in hand."""
    prices, lacking = outlook.targets.prices, F32x8.splat(0)
    for icon in range(ICON_KINDS):
        lacking += maximum(prices.icons[icon] - held[icon], 0)
    lacking = maximum(lacking + prices.wildlife - held[Token.WILDLIFE], prices.size - reduce_sum(held))
    return where(points, maximum(lacking, 0), NO_PARK)


@compiled
def action_type(action: Action) -> int:
    gain = lowest_bit(action.kinds) if without_lowest(action.kinds) == 0 else TOKEN_KINDS
    return gain if (action.effect == Effect.GAIN) & (action.kinds != 0) else TOKEN_KINDS + 1 + action.effect


@compiled
def gear_type(gear: Gear) -> int:
    token, effects = lowest_bit(gear.action.kinds | only(Token.WILDLIFE)), GearEffect.REVISIT + 1
    if gear.effect == GearEffect.PARK_DISCOUNT and count_bits(gear.action.kinds) == 1:
        return effects + token + ICON_KINDS * (gear.action.amounts[token] > 1)
    if gear.effect == GearEffect.SUBSTITUTE:
        return effects + 2 * ICON_KINDS + gear.instead_of
    return effects + 3 * ICON_KINDS + token if gear.effect == GearEffect.SITE_SWAP else gear.effect


# The position


@compiled
def describe_position(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, inputs: Inputs) -> None:
    out, player, season = inputs.of_position, mover_of(state), season_now(state, tables)
    inputs.baseline = player.park_totals.points + player.photos * tables.rules.photo_points + player.seat_points
    inputs.baseline += (
        POINTS_AT_THE_END + POINTS_PER_SEASON * survey.outlook.time.seasons + POINTS_PER_TOKEN * survey.outlook.total
    )
    describe_cards(state, tables, lookups, survey, out)
    describe_tokens(state, tables, survey, out)
    if awaits_trail(state, tables):  # the turn order and the campsites are still secrets
        add3(out, OfPosition.TURN_ORDER, state.seats, 4, survey.later)
        return
    order = (state.mover + state.seats - state.first) % state.seats
    add3(out, OfPosition.TURN_ORDER, state.seats, order, survey.later)
    add(out, OfPosition.TIME, survey.stage, int(6 * survey.outlook.time.trail_left))
    add3(out, OfPosition.SEASON, season.effect, season.trigger - NONE, season.token)
    add(out, OfPosition.CAMERA, state.camera == state.mover, survey.stage)
    add3(out, OfPosition.FIRST, state.first_claimed * (1 + (order == 0)), state.buyers, survey.later)
    describe_trail(state, tables, survey, out)


@compiled
def describe_tokens(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    player, outlook, targets = mover_of(state), survey.outlook, survey.outlook.targets
    for token in range(TOKEN_KINDS):
        add3(out, OfPosition.HELD, token, player.tokens[token], survey.later)
        add_amount(out, OfPosition.TOKEN_WORTH, token, 2 * outlook.more[token])
    add(out, OfPosition.TOTAL_HELD, outlook.total - tables.rules.token_limit, survey.stage)
    if state.supply.fresh_water > 0:
        add(out, OfPosition.FRESH_WATER, state.supply.fresh_water, player.empty_canteens.count)
    if min(state.supply.tokens[Token.WILDLIFE], state.photos_left) < 4:
        add(out, OfPosition.SUPPLY, state.photos_left < 4, min(state.supply.tokens[Token.WILDLIFE], state.photos_left))
    lanes = to_bits(survey.points > 0)
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), without_lowest(lanes)
        later_and_reserved = 2 * survey.later + (targets.safety[lane] >= 1)
        add3(out, OfPosition.TARGET, later_and_reserved, int(survey.points[lane]), int(survey.short[lane]))
    best = argmax(survey.points - survey.short)
    lacking = maximum(targets.by_token[best] - outlook.held, 0)
    for icon in range(ICON_KINDS):
        add_amount(out, OfPosition.LACKING, icon, lacking[icon])
    after = tokens_short(
        outlook, survey.points, maximum(outlook.held - targets.by_token[best] * F32x8.ones(TOKEN_KINDS), 0)
    )
    second = -reduce_max(where(F32x8.one_hot(best), -NO_PARK, 0 - after))
    add(out, OfPosition.READY, survey.ready, survey.stage)
    add(out, OfPosition.READY_TWICE, int(second + survey.short[best]), survey.stage)
    add_amount(out, OfPosition.PLAN, 2 * survey.stage, outlook.planned)
    add_amount(out, OfPosition.PLAN, 2 * survey.stage + 1, outlook.ready)
    add(out, OfPosition.RESERVED, player.reserved.count, survey.stage)


@compiled
def describe_canteens(tables: PackedTables, canteens: CardSet, are_full: bool, survey: Survey, out: Features) -> None:
    card = NONE
    for _ in range(canteens.count):
        card = next_card(canteens, card)
        add3(out, OfPosition.CANTEEN, action_type(tables.canteens[card].action), are_full, survey.later)


@compiled
def describe_cards(state: State, tables: PackedTables, lookups: Lookups, survey: Survey, out: Features) -> None:
    player, outlook, later = mover_of(state), survey.outlook, survey.later
    describe_canteens(tables, player.empty_canteens, False, survey, out)
    describe_canteens(tables, player.full_canteens, True, survey, out)
    add(out, OfPosition.CANTEENS, player.empty_canteens.count, player.full_canteens.count)
    card, worth = NONE, 0.0
    for _ in range(player.gear.count):
        card = next_card(player.gear, card)
        add(out, OfPosition.GEAR_OWNED, gear_type(tables.gear[card]), later)
        worth += cards.gear_worth(state, tables, lookups, outlook, card, True)
    add_amount(out, OfPosition.GEAR_WORTH, later, worth / 2)
    best = affordable = 0.0
    for slot in range(tables.rules.gear_shown):
        if state.gear_shown[slot] != NONE:
            worth = cards.gear_worth(state, tables, lookups, outlook, state.gear_shown[slot], False)
            price = gear_price(state, tables, state.gear_shown[slot], False) - (state.buyers < tables.bonus_buyers)
            best, affordable = max(best, worth), max(affordable, worth * (price <= player.tokens[Token.SUN]))
    add_amount(out, OfPosition.GEAR_SHOWN, 2 * later, best)
    add_amount(out, OfPosition.GEAR_SHOWN, 2 * later + 1, affordable)

    card, worth = NONE, 0.0
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        year, count = tables.years[card], year_count(tables.years[card], player)
        add3(out, OfPosition.YEAR, year.counts, year.token - NONE, later)
        short = year.per - count % year.per if year.per > 0 else year.tiers[count >= year.tiers[0].need].need - count
        add3(out, OfPosition.YEAR_SHORT, year.per > 0, short, later)
        worth += year_worth(player, tables, lookups, outlook.time, card)
    add_amount(out, OfPosition.YEAR_POINTS, later, worth / 3)
    for icon in range(ICON_KINDS):
        add_amount(out, OfPosition.YEAR_RATES, icon, 3 * outlook.rates.icon[icon] + 1.5 * outlook.rates.showing[icon])
    add_amount(out, OfPosition.YEAR_RATES, ICON_KINDS, 2 * outlook.rates.gear_cost)
    add_amount(out, OfPosition.YEAR_RATES, ICON_KINDS + 1, 2 * outlook.rates.instant)
    add_amount(out, OfPosition.YEAR_RATES, ICON_KINDS + 2, outlook.rates.held[Token.WILDLIFE] * 2)


@compiled
def describe_trail(state: State, tables: PackedTables, survey: Survey, out: Features) -> None:
    player, end, later = mover_of(state), state.trail_end, survey.later
    own, ahead = player.hiker_places, sites_after(state, player.hiker_places.rearmost)
    add(out, OfPosition.HIKERS, end - own.rearmost, end - own.foremost)
    add3(out, OfPosition.CAMPFIRE, player.campfire, player.hikers_out, count_bits(ahead & ~state.map.occupied))
    add(out, OfPosition.RIVALS_LEFT, state.hikers_out - player.hikers_out, survey.rivals_steps // 2)
    ready = 0
    for seat in range(state.seats):
        rival = state.players[seat]
        is_out, places = (seat != state.mover) & (rival.hikers_out > 0), rival.hiker_places
        add3_if(is_out, out, OfPosition.RIVAL_HIKERS, end - places.rearmost, end - places.foremost, 0)
        ready += is_out & (reduce_sum(F32x8.load(rival.tokens)) >= 5)
    add(out, OfPosition.RIVAL_READY, ready, later)
    once = twice = weather = 0.0
    tents = count_bits(state.tents & ahead)
    while ahead != 0:
        place, ahead = lowest_bit(ahead), without_lowest(ahead)
        for_both = place > own.foremost
        add3(out, OfPosition.SITE_AHEAD, survey.actions[place], for_both, has(state.map.occupied, place))
        once, twice = once + survey.worth[place], twice + for_both * survey.worth[place]
        weather += state.trail[place].weather != NONE
    add_amount(out, OfPosition.TRAIL_WORTH, 2 * later, once / 3)
    add_amount(out, OfPosition.TRAIL_WORTH, 2 * later + 1, twice / 3)
    add_amount(out, OfPosition.EXTRAS_AHEAD, 2 * later, weather / 2)
    add_amount(out, OfPosition.EXTRAS_AHEAD, 2 * later + 1, tents)
    for tile in range(tables.tiles_in_play * (tents > 0)):
        side = campsite_on(state, tables, tile)
        if side != NONE and state.campers[tile] < tables.campsites[side].capacity:
            action = tables.campsites[side].action
            add(out, OfPosition.CAMPSITE, action_type(action), action.pay - NONE)


# The moves


@compiled
def describe_change(state: State, tables: PackedTables, survey: Survey, change: F32x8, out: Features) -> None:
    describe_progress(state, tables, survey, survey.points, change, out)


@compiled
def describe_progress(
    state: State, tables: PackedTables, survey: Survey, points: F32x8, change: F32x8, out: Features
) -> None:
    """Add a change in the mover's tokens, and how near it leaves the target parks that have these points."""
    outlook, player = survey.outlook, mover_of(state)
    after = maximum(outlook.held + change, 0)
    tokens = to_bits(change * F32x8.ones(TOKEN_KINDS))
    while tokens != 0:
        token, tokens = lowest_bit(tokens), without_lowest(tokens)
        if change[token] > 0:
            add3(out, OfMove.GAINED, token, int(after[token]) - 1, survey.later)
        else:
            add3(out, OfMove.SPENT, token, int(after[token]), survey.later)
    total, short = int(reduce_sum(after)) - tables.rules.token_limit, tokens_short(survey.outlook, points, after)
    add3(out, OfMove.TOTAL_AFTER, total, reduce_sum(change) > 0, survey.later > 0)
    add(out, OfMove.READY_AFTER, survey.ready, int(reduce_max(points * (short < 1))))
    add3(out, OfMove.NEAR_AFTER, survey.later > 0, int(reduce_max(points * (short < 2))), player.hikers_out)
    progress = points * outlook.targets.safety * (1 / (1 + short) - 1 / (1 + survey.short))
    add_amount(out, OfMove.PROGRESS, 2 * survey.later, reduce_sum(progress))
    nearest = reduce_max(points - short) - reduce_max(points - survey.short)
    add_amount(out, OfMove.PROGRESS, 2 * survey.later + 1, nearest)
    add3_if(change[Token.WATER] > 0, out, OfMove.FILLS, int(change[Token.WATER]) - 1, player.empty_canteens.count, 0)


@compiled
def change_from(action: Action) -> F32x8:
    """Return what an action gains, less its price if that is of one type."""
    return F32x8.load(action.amounts) - F32x8.one_hot(action.pay) * F32x8.ones(TOKEN_KINDS) * action.pay_count


@compiled
def with_weather(state: State, place: int, change: F32x8) -> F32x8:
    return change + F32x8.one_hot(state.trail[place].weather)


@compiled
def describe_hike(state: State, tables: PackedTables, survey: Survey, start: int, place: int, out: Features) -> None:
    """Add the stop, the sites that are passed, and where the hiker then stands among the others."""
    player, end, occupied = mover_of(state), state.trail_end, state.map.occupied
    other = player.hiker_places.rearmost + player.hiker_places.foremost - start
    hiker = 2 if other == end else int(other >= start)
    add3(out, OfMove.STRIDE, place - start - 1, hiker, survey.later)
    add(out, OfMove.STEPS_LEFT, end - place, end - other)
    add(out, OfMove.RACE, (player.hiker_places.steps_left - place + start + 1) // 2, (survey.rivals_steps + 1) // 2)
    if start > 0:
        add(out, OfMove.VACATED, survey.actions[start], min(survey.behind[start], 1) + (other < start))
    passed, lost, left = sites_after(state, start) & (only(place) - 1) & ~occupied, 0.0, 0.0
    while passed != 0:
        site, passed = lowest_bit(passed), without_lowest(passed)
        add(out, OfMove.SKIPPED, survey.actions[site], other < site)
        lost, left = lost + (other >= site) * survey.worth[site], left + (other < site) * survey.worth[site]
    add_amount(out, OfMove.HIKE_WORTH, Hike.PASSED_FOR_GOOD, lost)
    add_amount(out, OfMove.HIKE_WORTH, Hike.LEFT_TO_OTHER_HIKER, left)
    if place == end:
        add3(out, OfMove.FINISH, survey.ready, hiker, survey.later)
        first_come = (not state.first_claimed) + 2 * (state.buyers < tables.bonus_buyers)
        add3(out, OfMove.FINISH_RACE, state.hikers_out - player.hikers_out, hiker, first_come)
        add_amount(out, OfMove.HIKE_WORTH, Hike.VISIT_AT_END, survey.outlook.ready)
        return

    add3(out, OfMove.ACTION, 0, survey.actions[place], survey.later)
    add_amount(out, OfMove.HIKE_WORTH, Hike.SITE, 2 * survey.gains.at[place])
    add3(out, OfMove.WEATHER, state.trail[place].weather - NONE, has_tent(state, place), survey.later)
    describe_change(state, tables, survey, with_weather(state, place, change_from(site_at(state, tables, place))), out)
    add_amount(out, OfMove.HIKE_WORTH, Hike.VISIT_AT_LOOKOUT, has(state.map.lookouts, place) * survey.ready)
    free, there = sites_after(state, place) & ~occupied, state.trail[place].hikers - (other == place)
    add3_if(has(occupied, place), out, OfMove.OCCUPIED, hiker, count_bits(free), there)
    add3(out, OfMove.FREE_AHEAD, count_bits(free), player.campfire & (not has(occupied, place)), hiker)
    add3(out, OfMove.BEHIND, other < place, survey.behind[place] - survey.behind[place - 1], survey.behind[place])
    if place + 1 < end:
        add(out, OfMove.NEXT_SITE, survey.actions[place + 1], has(occupied, place + 1))
    if free != 0:
        add_amount(out, OfMove.HIKE_WORTH, Hike.NEXT_FREE_SITE, survey.worth[lowest_bit(free)])
        add_amount(out, OfMove.HIKE_WORTH, Hike.STEPS_TO_IT, lowest_bit(free) - place - 1)
    add_amount(out, OfMove.HIKE_WORTH, Hike.GEAR_ON_SITE, 2 * has(player.gear_totals.sites, state.trail[place].site))


@compiled
def describe_option(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, move: int, out: Features
) -> None:
    player, kind, first, second = mover_of(state), kind_of(move), first_of(move), second_of(move)
    if kind == MoveKind.PAY or kind == MoveKind.DISCARD:
        describe_change(state, tables, survey, 0 - F32x8.one_hot(first), out)
    elif kind == MoveKind.EXCHANGE:
        describe_change(state, tables, survey, F32x8.one_hot(second) - F32x8.one_hot(first), out)
    elif kind == MoveKind.FILL:
        water = F32x8.one_hot(Token.WATER) * (state.ask == Decision.FILL)
        describe_action(state, tables, survey, 1, tables.canteens[first].action, 0 - water, out)
    elif kind == MoveKind.CAMP:
        describe_action(state, tables, survey, 2, tables.campsites[first].action, F32x8.splat(0), out)
    elif kind == MoveKind.USE_SITE:
        weather = with_weather(state, state.place, F32x8.splat(0))
        describe_action(state, tables, survey, 0, site_at(state, tables, state.place), weather, out)
    elif kind == MoveKind.COPY or kind == MoveKind.REVISIT:
        price = F32x8.one_hot(Token.WILDLIFE if second > 0 else Token.WATER) * (kind == MoveKind.COPY)
        describe_action(state, tables, survey, 0, site_at(state, tables, first), 0 - price, out)
    elif kind == MoveKind.SITE_SWAP:
        describe_action(state, tables, survey, 0, tables.gear[first].action, F32x8.splat(0), out)
    elif kind == MoveKind.GAIN or kind == MoveKind.TRADE:
        action = site_at(state, tables, state.place) if state.ask == Decision.SITE_SWAP else state.action
        describe_action(state, tables, survey, 0, action, F32x8.splat(0), out)
    elif kind == MoveKind.PHOTO:
        spare = survey.outlook.total - player.tokens[Token.WILDLIFE]
        add3(out, OfMove.PHOTO, state.camera == state.mover, spare // 2, survey.later)
        add_amount(out, OfMove.CARD_WORTH, 0, min(survey.outlook.least_missed, 2.0) * 2)
    elif kind == MoveKind.VISIT or kind == MoveKind.RESERVE:
        describe_park(state, tables, survey, first, kind == MoveKind.VISIT, out)
    elif kind == MoveKind.BUY or kind == MoveKind.TAKE_GEAR or kind == MoveKind.GIVE_GEAR:
        describe_gear(state, tables, lookups, survey, kind, first, out)
    elif kind == MoveKind.KEEP_YEAR or kind == MoveKind.GIVE_YEAR or kind == MoveKind.RETURN_YEAR:
        year, is_kept = tables.years[first], kind == MoveKind.KEEP_YEAR
        add3(out, OfMove.YEAR, 2 * year.counts + is_kept, year.token - NONE, year.per)
        add_amount(
            out,
            OfMove.CARD_WORTH,
            1,
            (2 * is_kept - 1) * year_worth(player, tables, lookups, survey.outlook.time, first),
        )


@compiled
def describe_action(
    state: State, tables: PackedTables, survey: Survey, source: int, action: Action, extra: F32x8, out: Features
) -> None:
    """Add the action of a site, a canteen or a campsite, which are the sources 0, 1 and 2."""
    add3(out, OfMove.ACTION, source, action_type(action), survey.later)
    describe_change(state, tables, survey, change_from(action) + extra, out)


@compiled
def describe_park(state: State, tables: PackedTables, survey: Survey, card: int, is_visit: bool, out: Features) -> None:
    player, outlook = mover_of(state), survey.outlook
    source = 2 if card == TOP_CARD else int(holds(player.reserved, card))
    add3(out, OfMove.PARK_SOURCE, is_visit, source, player.reserved.count)
    if not is_visit and state.action.effect == Effect.TRAIL_END and not state.first_claimed:
        add(out, OfMove.CLAIMS_FIRST, (state.mover + state.seats - state.first) % state.seats, survey.later)
    if card == TOP_CARD:
        return
    park = tables.parks[card]
    price = park_price(park, park_discounts(state, tables))
    add3(out, OfMove.PARK, is_visit, park.points, survey.later)
    add3(out, OfMove.PARK_PRICE, is_visit, park.points, int(reduce_sum(price)))
    add3(out, OfMove.PARK_INSTANT, is_visit, park.instant.effect, survey.later)
    add_amount(
        out, OfMove.PARK_YEARS, is_visit, icons_gain(outlook.rates, park) + outlook.rates.park_worth[park.points]
    )
    if source == 0:
        wanted = 0
        for seat in range(state.seats):
            held = F32x8.load(state.players[seat].tokens)
            lacking = reduce_sum(maximum(park.price * F32x8.ones(ICON_KINDS) - held, 0)) - held[Token.WILDLIFE]
            wanted += (seat != state.mover) & (lacking <= 1)
        add(out, OfMove.PARK_WANTED, is_visit, wanted)
    if is_visit:
        left = left_after_icons(outlook.held, price, player.gear_totals.substitutes)
        left = left_after_any_icons(outlook, left, park.any_icons, tables.rules.wildlife_covers)
        other_parks = where(F32x8.load(outlook.targets.cards) - card, survey.points, 0)
        describe_progress(state, tables, survey, other_parks, left - outlook.held, out)
    else:
        short = reduce_sum(maximum(price - outlook.held, 0)) - outlook.held[Token.WILDLIFE]
        add3(out, OfMove.RESERVE_SHORT, park.points, int(short), survey.later)


@compiled
def describe_gear(
    state: State, tables: PackedTables, lookups: Lookups, survey: Survey, kind: int, card: int, out: Features
) -> None:
    if card == TOP_CARD:
        return
    player, gear, is_given = mover_of(state), tables.gear[card], kind == MoveKind.GIVE_GEAR
    add3(out, OfMove.GEAR_KIND, is_given, gear_type(gear), survey.later)
    add_amount(
        out, OfMove.CARD_WORTH, 2 + is_given, cards.gear_worth(state, tables, lookups, survey.outlook, card, is_given)
    )
    other, alike = NONE, 0
    for _ in range(player.gear.count * (not is_given)):
        other = next_card(player.gear, other)
        alike += gear_type(tables.gear[other]) == gear_type(gear)
    add(out, OfMove.GEAR_OVERLAP, gear_type(gear), alike)
    if kind == MoveKind.BUY:
        with_bonus = earns_gear_bonus(state, tables, state.action.effect)
        price = gear_price(state, tables, card, with_bonus) - with_bonus * tables.bonus_sun
        sun = min(price, player.tokens[Token.SUN])
        add(out, OfMove.GEAR_PRICE, price + 1, survey.later)
        change = 0 - F32x8.one_hot(Token.SUN) * sun - F32x8.one_hot(Token.WILDLIFE) * (price - sun)
        describe_change(state, tables, survey, change, out)
