"""The final score and the tie-break."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Result
from sim.core.datatypes.bits import without_lowest
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.limits import MAX_PARKS
from sim.games.parks.model.packed_tables import PackedTables, Year
from sim.games.parks.model.state import ParkTotals, Player, State, awaits_trail
from sim.games.parks.model.tally import Tally
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, TIERS, Counts, Token
from sim.games.parks.rules.tokens import count_tokens


@compiled
def count_in_parks(year: Year, park_totals: ParkTotals) -> int:
    """Return the count of a Year card that looks at visited parks."""
    if year.counts == Counts.ICONS:
        return park_totals.icons[year.token]
    if year.counts == Counts.PARKS_WITH:
        return park_totals.showing[year.token]
    if year.counts == Counts.INSTANT_PARKS:
        return park_totals.instants
    if year.counts == Counts.BEST_ICONS or year.counts == Counts.ICON_SETS:
        most = fewest = park_totals.icons[0]
        for icon in range(1, ICON_KINDS):
            most, fewest = max(most, park_totals.icons[icon]), min(fewest, park_totals.icons[icon])
        return most if year.counts == Counts.BEST_ICONS else fewest
    total, fewest, values = 0, MAX_PARKS, year.park_values
    while values != 0:
        total += park_totals.worth[lowest_bit(values)]
        fewest = min(fewest, park_totals.worth[lowest_bit(values)])
        values = without_lowest(values)
    return total if year.counts == Counts.PARKS_WORTH else fewest


@compiled
def year_count(year: Year, player: Player) -> int:
    """Return how many the player has of what a Year card counts."""
    if year.counts == Counts.GEAR_COST:
        return player.gear_totals.cost
    if year.counts == Counts.PHOTOS:
        return player.photos
    if year.counts == Counts.TOKENS_HELD:
        return count_tokens(player.tokens) if year.token == Token.ANY else player.tokens[year.token]
    return count_in_parks(year, player.park_totals)


@compiled
def points_for(year: Year, count: int, photos: int) -> int:
    """Return what a Year card scores for this count and so many photos."""
    if year.per > 0:
        return count // year.per * year.points
    best = 0
    for index in range(TIERS):
        tier = year.tiers[index]
        if count >= tier.need and photos >= tier.photos:
            best = max(best, tier.points)
    return best


@compiled
def year_points(year: Year, player: Player) -> int:
    """Return what a Year card scores for the player."""
    return points_for(year, year_count(year, player), player.photos)


@compiled
def is_second_copy(player: Player, tables: PackedTables, card: int) -> bool:
    """Say whether the player also holds an earlier copy of this Year card. Copies of one card score once."""
    other = next_card(player.years, NONE)
    while other != card and tables.years[other].row != tables.years[card].row:
        other = next_card(player.years, other)
    return other != card


@compiled
def tally_up(state: State, tables: PackedTables, seat: int, tally: Tally) -> None:
    """Fill in a seat's column of the score pad."""
    player = state.players[seat]
    tally.parks = player.park_totals.points
    tally.photos = player.photos * tables.rules.photo_points
    tally.first = tables.rules.first_player_points if state.first == seat and not awaits_trail(state, tables) else 0
    tally.seat = player.seat_points
    tally.years, card = 0, NONE
    for _ in range(player.years.count):
        card = next_card(player.years, card)
        if not is_second_copy(player, tables, card):
            tally.years += year_points(tables.years[card], player)


@compiled
def total_score(state: State, tables: PackedTables, seat: int) -> int:
    """Return what a seat would score if the game ended now."""
    tally = Tally()
    tally_up(state, tables, seat, tally)
    return tally.parks + tally.years + tally.photos + tally.first + tally.seat


@compiled
def score(state: State, tables: PackedTables, result: Result) -> None:
    """Score every seat as if the game ended now."""
    result.shortfall = 0
    for seat in range(state.seats):
        result.score[seat] = total_score(state, tables, seat)
        result.tiebreak[seat] = state.players[seat].visited.count
