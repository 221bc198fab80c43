"""Estimates what Year cards will score, and from that what they add to parks, gear, photos and tokens."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.compiler.vectors import F32x8, equal, minimum, reduce_sum, to_bits
from sim.core.datatypes.bits import without_lowest
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.limits import MAX_PARKS
from sim.games.parks.model.packed_tables import PackedTables, Park, Year
from sim.games.parks.model.state import ParkTotals, Player
from sim.games.parks.model.totals import add_park_to_totals
from sim.games.parks.model.vocabulary import EVERY_ICON, NONE, TIERS, Counts, Effect, Token
from sim.games.parks.rules.scoring import count_in_parks, is_second_copy, points_for, year_count
from strategies.parks.lookups import Lookups, YearFeatures
from strategies.parks.values.outlook import Outlook, Rates, TimeLeft

SCARCEST_SHARE = 0.6
"""This share of a set's worth goes to the member of which the player has fewest."""


@compiled
def count_to_come(tables: PackedTables, lookups: Lookups, time: TimeLeft, card: int, count: int) -> float:
    year, w = tables.years[card], lookups.weights
    if year.counts == Counts.GEAR_COST:
        return w.year_focus * w.gear_per_season * time.seasons
    if year.counts == Counts.PHOTOS:
        return w.year_focus * w.photos_per_season * time.seasons
    if year.counts == Counts.TOKENS_HELD:
        at_end = w.wildlife_at_end if year.token == Token.WILDLIFE else w.tokens_at_end
        return (at_end - count) * min(1.0, time.seasons)
    return w.year_focus * lookups.year_features[card].pace * time.visits


@compiled
def chance_of_tier(lookups: Lookups, lacking: int, to_come: float) -> float:
    if lacking <= 0:
        return 1.0
    margin = (to_come - lacking + 0.5) / spread_of(lookups, to_come)
    return 0.5 + 0.5 * margin / math.sqrt(1 + margin * margin)


@compiled
def spread_of(lookups: Lookups, to_come: float) -> float:
    return lookups.weights.year_doubt * math.sqrt(abs(to_come)) + 0.1


@compiled
def year_worth(player: Player, tables: PackedTables, lookups: Lookups, time: TimeLeft, card: int) -> float:
    """Return the points that a Year card is likely to score in the end."""
    year = tables.years[card]
    count = year_count(year, player)
    to_come = count_to_come(tables, lookups, time, card, count)
    if year.per > 0:
        wasted = (year.per - 1) / 2
        return (
            max(0.0 + count // year.per if to_come >= 0 else 0.0, (count + to_come - wasted) / year.per) * year.points
        )
    worth, below = 0.0, 0
    for index in range(TIERS):
        tier = year.tiers[index]
        photos = chance_of_tier(lookups, tier.photos - player.photos, lookups.weights.photos_per_season * time.seasons)
        worth += max(0, tier.points - below) * chance_of_tier(lookups, tier.need - count, to_come) * photos
        below = max(below, tier.points)
    return worth


@compiled
def set_rates(player: Player, tables: PackedTables, lookups: Lookups, time: TimeLeft, rates: Rates) -> None:
    """Fill in the Year points that one more of each thing is likely to bring."""
    card, last_row = NONE, NONE
    rates.photo = lookups.weights.photo if time.seasons_after > 0 else lookups.weights.late_photo
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        year, features = tables.years[card], lookups.year_features[card]
        # Only a spare can lie apart from its copies.
        if year.row == last_row or (card >= tables.year_count and is_second_copy(player, tables, card)):
            continue
        last_row = year.row
        rate = features.steady_rate if year.per > 0 else tiered_rate(player, tables, lookups, time, card)
        if features.counts_groups:
            add_group_rates(lookups, year, player.park_totals, rate, rates)
        else:
            add_rates(year, features, rate, rates)
        if player.photos < max(year.tiers[0].photos, year.tiers[1].photos):
            rates.photo += lookups.weights.year_photos


@compiled
def tiered_rate(player: Player, tables: PackedTables, lookups: Lookups, time: TimeLeft, card: int) -> float:
    """Return the points for one more of what a card with tiers counts."""
    year = tables.years[card]
    count = year_count(year, player)
    to_come = count_to_come(tables, lookups, time, card, count)
    step, rate, below = max(1, int(lookups.year_features[card].pace + 1)), 0.0, 0
    for index in range(TIERS):
        tier = year.tiers[index]
        lacking = tier.need - count
        gained = chance_of_tier(lookups, lacking - step, to_come) - chance_of_tier(lookups, lacking, to_come)
        rate += max(0, tier.points - below) * gained / step
        below = max(below, tier.points)
    return lookups.weights.year_tiered * rate


@compiled
def add_rates(year: Year, features: YearFeatures, rate: float, rates: Rates) -> None:
    rates.icon += rate * features.icon
    rates.showing += rate * features.showing
    rates.held += rate * features.held
    rates.instant += rate * features.instant
    rates.gear_cost += rate * features.gear_cost
    rates.photo += rate * features.photo
    rates.held_per += features.counts_all_held * (year.per - rates.held_per)


@compiled
def add_group_rates(lookups: Lookups, year: Year, park_totals: ParkTotals, rate: float, rates: Rates) -> None:
    if year.counts == Counts.BEST_ICONS or year.counts == Counts.ICON_SETS:
        decisive = to_bits(equal(F32x8.load(park_totals.icons), count_in_parks(year, park_totals))) & EVERY_ICON
        rates.icon += rate * lookups.icon_shares[decisive]
    else:
        add_value_rates(year, park_totals, rate, rates)


@compiled
def add_value_rates(year: Year, park_totals: ParkTotals, rate: float, rates: Rates) -> None:
    values, fewest, ties = year.park_values, MAX_PARKS, 0
    while values != 0:
        count, values = park_totals.worth[lowest_bit(values)], without_lowest(values)
        fewest, ties = min(fewest, count), ties * (count >= fewest) + (count <= fewest)
    values, for_each, for_scarcest = year.park_values, 1.0, 0.0
    if year.counts == Counts.VALUE_SETS:
        for_each, for_scarcest = (1 - SCARCEST_SHARE) / count_bits(values), SCARCEST_SHARE / ties
    while values != 0:
        points, values = lowest_bit(values), without_lowest(values)
        rates.park_worth[points] += rate * (for_each + for_scarcest * (park_totals.worth[points] == fewest))


@compiled
def icons_gain(rates: Rates, park: Park) -> float:
    """Return what a park's icons are likely to add to the player's Year cards."""
    return reduce_sum(rates.icon * park.price + rates.showing * minimum(park.price, 1))


@compiled
def last_chance_gain(player: Player, tables: PackedTables, outlook: Outlook, park: Park) -> float:
    """Return a correction to the rates for the last visits, when what they score can be counted exactly."""
    if outlook.time.visits > 1:
        return 0.0
    rates = outlook.rates
    likely = rates.park_worth[park.points] + rates.instant * (park.instant.effect != Effect.NOTHING)
    return (exact_gain(player, tables, park) - likely - icons_gain(rates, park)) / (1 + outlook.time.visits)


@compiled
def exact_gain(player: Player, tables: PackedTables, park: Park) -> int:
    after = ParkTotals()
    copy_park_totals(after, player.park_totals)
    add_park_to_totals(after, park)
    gain, card = 0, NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        year = tables.years[card]
        if year.counts <= Counts.INSTANT_PARKS and not is_second_copy(player, tables, card):
            gain += points_for(year, count_in_parks(year, after), player.photos)
            gain -= points_for(year, count_in_parks(year, player.park_totals), player.photos)
    return gain


@compiled
def copy_park_totals(target: ParkTotals, source: ParkTotals) -> None:
    target.instants, target.icons, target.showing = source.instants, source.icons, source.showing
    target.worth = source.worth
