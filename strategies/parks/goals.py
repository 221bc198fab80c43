"""What Year cards are likely to score, and so what they add to parks, gear, photos and tokens."""

import math

from sim.core.bits import without_lowest
from sim.core.compiler import compiled
from sim.core.lanes import equal, lanes_of, members_of, smaller, total
from sim.core.primitives import count_bits, lowest_bit
from sim.games.parks.card_sets import next_card
from sim.games.parks.limits import MAX_PARKS
from sim.games.parks.parts import Park, Parts, Year
from sim.games.parks.scoring import count_in_parks, is_second_copy, points_for, year_count
from sim.games.parks.state import Passport, Player
from sim.games.parks.visits import stamp
from sim.games.parks.words import EVERY_ICON, NONE, TIERS, Counts, Effect, Token
from strategies.parks.mind import Goal, Mind
from strategies.parks.outlook import Outlook, Rates, Time

SCARCEST_SHARE = 0.6
"""Of a set's worth, the share that goes to the member of which the player has fewest."""


@compiled
def count_to_come(parts: Parts, mind: Mind, time: Time, card: int, count: int) -> float:
    year, w = parts.years[card], mind.weights
    if year.counts == Counts.GEAR_COST:
        return w.year_focus * w.gear_per_season * time.seasons
    if year.counts == Counts.PHOTOS:
        return w.year_focus * w.photos_per_season * time.seasons
    if year.counts == Counts.TOKENS_HELD:
        at_end = w.wildlife_at_end if year.token == Token.WILDLIFE else w.tokens_at_end
        return (at_end - count) * min(1.0, time.seasons)
    return w.year_focus * mind.goals[card].pace * time.visits


@compiled
def chance_of_tier(mind: Mind, lacking: int, to_come: float) -> float:
    if lacking <= 0:
        return 1.0
    margin = (to_come - lacking + 0.5) / spread_of(mind, to_come)
    return 0.5 + 0.5 * margin / math.sqrt(1 + margin * margin)


@compiled
def spread_of(mind: Mind, to_come: float) -> float:
    return mind.weights.year_doubt * math.sqrt(abs(to_come)) + 0.1


@compiled
def year_worth(player: Player, parts: Parts, mind: Mind, time: Time, card: int) -> float:
    """The points that a card is likely to end with."""
    year = parts.years[card]
    count = year_count(year, player)
    to_come = count_to_come(parts, mind, time, card, count)
    if year.per > 0:
        wasted = (year.per - 1) / 2
        return (
            max(0.0 + count // year.per if to_come >= 0 else 0.0, (count + to_come - wasted) / year.per) * year.points
        )
    worth, below = 0.0, 0
    for index in range(TIERS):
        tier = year.tiers[index]
        photos = chance_of_tier(mind, tier.photos - player.photos, mind.weights.photos_per_season * time.seasons)
        worth += max(0, tier.points - below) * chance_of_tier(mind, tier.need - count, to_come) * photos
        below = max(below, tier.points)
    return worth


@compiled
def set_rates(player: Player, parts: Parts, mind: Mind, time: Time, rates: Rates) -> bool:
    """Says whether they are steady: those of a card with tiers change with every step."""
    is_steady = True
    card, last_row, rates.photo = NONE, NONE, mind.weights.photo if time.seasons_after > 0 else mind.weights.late_photo
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        year, goal = parts.years[card], mind.goals[card]
        # Only a spare can lie apart from its copies.
        if year.row == last_row or (card >= parts.year_count and is_second_copy(player, parts, card)):
            continue
        last_row, is_steady = year.row, is_steady & (year.per > 0)
        rate = goal.steady_rate if year.per > 0 else tiered_rate(player, parts, mind, time, card)
        if goal.counts_groups:
            share_among_groups(mind, year, player.passport, rate, rates)
        else:
            share_out(year, goal, rate, rates)
        if player.photos < max(year.tiers[0].photos, year.tiers[1].photos):
            rates.photo += mind.weights.year_photos
    return is_steady


@compiled
def tiered_rate(player: Player, parts: Parts, mind: Mind, time: Time, card: int) -> float:
    """The points for one more of what a card counts."""
    year = parts.years[card]
    count = year_count(year, player)
    to_come = count_to_come(parts, mind, time, card, count)
    step, rate, below = max(1, int(mind.goals[card].pace + 1)), 0.0, 0
    for index in range(TIERS):
        tier = year.tiers[index]
        lacking = tier.need - count
        gained = chance_of_tier(mind, lacking - step, to_come) - chance_of_tier(mind, lacking, to_come)
        rate += max(0, tier.points - below) * gained / step
        below = max(below, tier.points)
    return mind.weights.year_tiered * rate


@compiled
def share_out(year: Year, goal: Goal, rate: float, rates: Rates) -> None:
    rates.icon += rate * goal.icon
    rates.showing += rate * goal.showing
    rates.held += rate * goal.held
    rates.instant += rate * goal.instant
    rates.gear_cost += rate * goal.gear_cost
    rates.photo += rate * goal.photo
    rates.held_per += goal.counts_all_held * (year.per - rates.held_per)


@compiled
def share_among_groups(mind: Mind, year: Year, passport: Passport, rate: float, rates: Rates) -> None:
    if year.counts == Counts.BEST_ICONS or year.counts == Counts.ICON_SETS:
        decisive = members_of(equal(lanes_of(passport.icons), count_in_parks(year, passport))) & EVERY_ICON
        rates.icon += rate * mind.icon_shares[decisive]
    else:
        share_among_values(year, passport, rate, rates)


@compiled
def share_among_values(year: Year, passport: Passport, rate: float, rates: Rates) -> None:
    values, fewest, ties = year.park_values, MAX_PARKS, 0
    while values != 0:
        count, values = passport.worth[lowest_bit(values)], without_lowest(values)
        fewest, ties = min(fewest, count), ties * (count >= fewest) + (count <= fewest)
    values, for_each, for_scarcest = year.park_values, 1.0, 0.0
    if year.counts == Counts.VALUE_SETS:
        for_each, for_scarcest = (1 - SCARCEST_SHARE) / count_bits(values), SCARCEST_SHARE / ties
    while values != 0:
        points, values = lowest_bit(values), without_lowest(values)
        rates.park_worth[points] += rate * (for_each + for_scarcest * (passport.worth[points] == fewest))


@compiled
def icons_gain(rates: Rates, park: Park) -> float:
    """What a park's icons are likely to add to the player's Year cards."""
    return total(rates.icon * park.price + rates.showing * smaller(park.price, 1))


@compiled
def last_chance_gain(player: Player, parts: Parts, outlook: Outlook, park: Park) -> float:
    """A correction to those rates for the last visits, when what they score can be counted exactly."""
    if outlook.time.visits > 1:
        return 0.0
    rates = outlook.rates
    likely = rates.park_worth[park.points] + rates.instant * (park.instant.effect != Effect.NOTHING)
    return (exact_gain(player, parts, park) - likely - icons_gain(rates, park)) / (1 + outlook.time.visits)


@compiled
def exact_gain(player: Player, parts: Parts, park: Park) -> int:
    after = Passport()
    copy_passport(after, player.passport)
    stamp(after, park)
    gain, card = 0, NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        year = parts.years[card]
        if year.counts <= Counts.INSTANT_PARKS and not is_second_copy(player, parts, card):
            gain += points_for(year, count_in_parks(year, after), player.photos)
            gain -= points_for(year, count_in_parks(year, player.passport), player.photos)
    return gain


@compiled
def copy_passport(target: Passport, source: Passport) -> None:
    target.instants, target.icons, target.showing = source.instants, source.icons, source.showing
    target.worth = source.worth
