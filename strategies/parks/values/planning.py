"""Computes the outlook."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import F32x8, minimum, reduce_max, where
from sim.core.datatypes.bits import has, without_lowest
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, State, Step, mover_of, season_now
from sim.games.parks.model.trail_map import sites_after
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, Token
from sim.games.parks.rules.tokens import count_tokens
from strategies.parks.lookups import MOST_DISCOUNT, Lookups, VisitChances
from strategies.parks.values.cards import photo_worth
from strategies.parks.values.outlook import Outlook, TimeLeft
from strategies.parks.values.paying import rank_losses
from strategies.parks.values.targets import choose_targets, set_odds
from strategies.parks.values.tokens import list_yields, price_holding, price_planned_tokens, price_spare_tokens
from strategies.parks.values.years import set_rates

FURTHER_TOKENS = 0.7
"""The third and later tokens of one gain are worth at most this share of a first spare one."""


@compiled
def compute_outlook(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, with_plan: bool) -> None:
    """Fill an outlook that holds only the time left. Without a plan all tokens are spare, which suits small choices."""
    player, time, outlook.has_plan = mover_of(state), outlook.time, with_plan
    set_rates(player, tables, lookups, time, outlook.rates)
    price_tokens(state, lookups, outlook)
    if with_plan:
        estimate_visits(state, lookups, outlook)
        choose_targets(state, tables, lookups, outlook)
    outlook.held, outlook.total = F32x8.load(player.tokens), count_tokens(player.tokens)
    price_spare_tokens(lookups, outlook)
    if time.visits == 0:
        price_last_tokens(state, tables, outlook)
    price_holding(tables, outlook)
    if with_plan:
        price_planned_tokens(player.gear_totals, lookups, outlook)
    outlook.further = minimum(outlook.even_more, outlook.spare * FURTHER_TOKENS + outlook.end_worth)


@compiled
def add_action_outlook(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Fill the rest of the outlook, which a payment does not need."""
    rank_losses(outlook)
    season = season_now(state, tables)
    if season.trigger != NONE and not state.supply.bonus_paid:
        outlook.bonuses = F32x8.one_hot(season.trigger) * (season.amount * outlook.more[season.token])
    list_yields(outlook)


@compiled
def compute_time_left(state: State, tables: PackedTables, lookups: Lookups, time: TimeLeft) -> None:
    """Fill in how much of the game is left to the mover."""
    player, lookout = mover_of(state), state.map.last_lookout
    is_arriving = (state.step == Step.EARLY_FILLS) | (state.ask == Decision.CAMP_OR_SITE)
    has_lookout = (lookout > player.hiker_places.rearmost) | (is_arriving & (lookout == state.place))
    time.seasons_after = tables.rules.seasons - max(1, state.season)
    time.visits_now = (player.hikers_out + has_lookout) * (1 + player.gear_totals.extra_visit)
    time.visits = player.hikers_out + has_lookout + lookups.weights.visits_per_season * time.seasons_after
    time.visits_per_reserved = time.visits / (1 + player.reserved.count)
    time.trail_left = player.hiker_places.steps_left / (state.trail_end * tables.rules.hikers)
    time.seasons = time.seasons_after + time.trail_left


@compiled
def price_tokens(state: State, lookups: Lookups, outlook: Outlook) -> None:
    gear_totals, time, w = mover_of(state).gear_totals, outlook.time, lookups.weights
    scale, hoarding = 1.0, 0.0
    if time.seasons_after == 1:
        scale = w.late_tokens
    elif time.seasons_after == 0:
        scale = w.last_tokens if time.visits_now > 1 else w.final_tokens * time.visits_now
        hoarding = w.year_hoarding if time.visits_now > 1 else 1.0
    worth = lookups.token_worth
    for icon in range(ICON_KINDS):
        worth = where(
            F32x8.one_hot(icon), lookups.discounted_worth[min(gear_totals.park_discount[icon], MOST_DISCOUNT)], worth
        )
    outlook.spare = scale * (worth + w.year_token * outlook.rates.icon)
    for icon in range(ICON_KINDS if gear_totals.has_substitutes else 0):
        for token in range(ICON_KINDS):
            if has(gear_totals.substitutes[icon], token):
                gap = max(0.0, outlook.spare[icon] - outlook.spare[token])
                outlook.spare += F32x8.one_hot(token) * (w.substitute_token * gap)
    outlook.end_worth = hoarding * outlook.rates.held
    outlook.crowding, outlook.overflow = scale * w.crowding, scale * w.overflow + outlook.end_worth[Token.SUN]


@compiled
def price_last_tokens(state: State, tables: PackedTables, outlook: Outlook) -> None:
    """Set what tokens are worth for Year cards and a last photo, once no visit remains."""
    end_worth = outlook.end_worth[Token.SUN]
    has_camera = state.camera == state.mover and state.step != Step.SEASON_END
    outlook.odd_token = end_worth if outlook.rates.held_per > 1 else 0.0
    outlook.last_photo = max(0.0, photo_worth(state, tables, outlook) - end_worth) if has_camera else 0.0


@compiled
def estimate_visits(state: State, lookups: Lookups, outlook: Outlook) -> None:
    """Set the weights of the next two visits, and the chances of finding tokens for one in this season."""
    time, w = outlook.time, lookups.weights
    outlook.next_weight = w.next_visit if time.visits_now > 0 else w.later_visit
    outlook.second_weight = w.second_visit if time.visits_now > 1 else w.later_visit * (time.seasons_after > 0)
    player = mover_of(state)
    places = sites_after(state, player.hiker_places.rearmost)
    second = player.hiker_places.foremost if player.hikers_out > 1 else state.trail_end
    if time.visits_now > 0:
        estimate_finds(state, lookups, places, second, outlook.this_season)


@compiled
def estimate_finds(state: State, lookups: Lookups, places: int, second: int, visit: VisitChances) -> None:
    """Set a visit's chances from the tokens that the rest of the trail and the empty canteens hold."""
    player, finds, card = mover_of(state), F32x8.splat(0), NONE
    while places != 0:
        place, places = lowest_bit(places), without_lowest(places)
        finds += lookups.site_finds[state.map.sites[place]][place > second]
    for _ in range(player.empty_canteens.count):
        card = next_card(player.empty_canteens, card)
        finds += lookups.canteen_finds[card]
    easiest = reduce_max(finds * F32x8.ones(ICON_KINDS))
    finds = where(F32x8.one_hot(Token.ANY), easiest, finds) + lookups.weights.chance_finds
    set_odds(visit, lookups.effort / finds)
