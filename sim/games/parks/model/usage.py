"""Records the use of sites, campsites and gear, for the logs. A copy of the state records nothing.

One action can open another, so a use has no single reward. What it pays is the change in what the mover holds, from
the start of the use until the turn goes on to its next step, or another place or gear card is used.
"""

from sim.core.compiler import compiled
from sim.core.datatypes.records import Record
from sim.core.datatypes.uses import Uses
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.history import acquisition_of
from sim.games.parks.model.limits import MAX_SITES
from sim.games.parks.model.packed_tables import Icons, PackedTables, Park
from sim.games.parks.model.state import State, mover_of, season_now
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, CardType, GearEffect, Pay, Token


class Price(Record):
    """The icons of a park's price that no discount has yet taken off."""

    icons: Icons


@compiled
def add_holdings(state: State, tables: PackedTables, uses: Uses, sign: int) -> None:
    """Take what the mover holds from the pay as a use starts (sign -1), or add it as the use ends (sign 1)."""
    player = mover_of(state)
    for icon in range(ICON_KINDS):
        uses.pay[Pay.TOKENS] += sign * player.tokens[icon]
    uses.pay[Pay.WILDLIFE] += sign * player.tokens[Token.WILDLIFE]
    uses.pay[Pay.POINTS] += sign * (player.park_totals.points + player.photos * tables.rules.photo_points)
    canteens, parks = player.empty_canteens.count + player.full_canteens.count, player.reserved.count
    uses.pay[Pay.CARDS] += sign * (canteens + parks + player.visited.count + player.gear.count + player.years.count)


@compiled
def end_place_use(state: State, tables: PackedTables) -> None:
    if state.history.place_in_use != NONE:
        add_holdings(state, tables, state.history.places[state.history.place_in_use].uses, 1)
        state.history.place_in_use = NONE


@compiled
def end_gear_use(state: State, tables: PackedTables) -> None:
    if state.history.gear_in_use != NONE:
        add_holdings(state, tables, state.history.acquisitions[state.history.gear_in_use].uses, 1)
        state.history.gear_in_use = NONE


@compiled
def note_uses_over(state: State, tables: PackedTables) -> None:
    """Record that the turn goes on to its next step, so that nothing more is paid by what was in use."""
    if state.keeps_history:
        end_place_use(state, tables)
        end_gear_use(state, tables)


@compiled
def campsite_place(campsite: int) -> int:
    """Return a campsite's number among the places, where the sites come first."""
    return MAX_SITES + campsite


@compiled
def note_places_laid(state: State, tables: PackedTables) -> None:
    """Record the sites and the campsites of the season that has just begun."""
    if state.keeps_history:
        for place in range(1, state.trail_end):
            state.history.places[state.trail[place].site].seasons += 1
        for tile in range(tables.tiles_in_play):
            campsite = tables.tiles[state.tiles[tile]].sides[state.season - 1]
            if campsite != NONE:
                state.history.places[campsite_place(campsite)].seasons += 1


@compiled
def note_place_used(state: State, tables: PackedTables, place: int) -> None:
    """Record that the mover starts to use a site, given by its row, or a campsite, given by `campsite_place`."""
    if state.keeps_history:
        end_place_use(state, tables)
        state.history.place_in_use = place
        state.history.places[place].uses.count += 1
        add_holdings(state, tables, state.history.places[place].uses, -1)


@compiled
def note_gear_used(state: State, tables: PackedTables, card: int) -> None:
    """Record that the mover starts to use a gear card that gives an action."""
    if state.keeps_history:
        end_gear_use(state, tables)
        state.history.gear_in_use = state.history.row_of[CardType.GEAR][card]
        acquisition_of(state, CardType.GEAR, card).uses.count += 1
        add_holdings(state, tables, acquisition_of(state, CardType.GEAR, card).uses, -1)


@compiled
def next_gear_with(state: State, tables: PackedTables, effect: int, after: int) -> int:
    """Return the mover's lowest gear card above `after` that has this effect, or NONE."""
    owned, card = mover_of(state).gear, NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        if card > after and tables.gear[card].effect == effect:
            return card
    return NONE


@compiled
def note_effect_used(state: State, tables: PackedTables, effect: int) -> None:
    """Record that the mover starts to use a `GearEffect`. Of several cards that have it, the first is credited."""
    if state.keeps_history:
        if state.history.place_in_use >= campsite_place(0):  # a park's instant camped, and that is over
            end_place_use(state, tables)
        note_gear_used(state, tables, next_gear_with(state, tables, effect, NONE))


@compiled
def add_saving(state: State, card: int, tokens: int) -> None:
    if tokens > 0:
        acquisition_of(state, CardType.GEAR, card).uses.count += 1
        acquisition_of(state, CardType.GEAR, card).uses.pay[Pay.TOKENS] += tokens


@compiled
def note_park_discounts(state: State, tables: PackedTables, park: Park) -> None:
    """Record what each gear card saves on a visit. The Season's discount comes first, and then the cards in order."""
    card = next_gear_with(state, tables, GearEffect.PARK_DISCOUNT, NONE) if state.keeps_history else NONE
    if card == NONE:
        return
    left = Price()
    for icon in range(ICON_KINDS):
        left.icons[icon] = max(0, park.icons[icon] - season_now(state, tables).park_discount[icon])
    while card != NONE:
        saved = 0
        for icon in range(ICON_KINDS):
            off = min(left.icons[icon], tables.gear[card].action.amounts[icon])
            left.icons[icon] -= off
            saved += off
        add_saving(state, card, saved)
        card = next_gear_with(state, tables, GearEffect.PARK_DISCOUNT, card)


@compiled
def note_gear_discounts(state: State, tables: PackedTables, price: int) -> None:
    """Record what each gear card saves on a purchase, which would have this price without any of them."""
    card = next_gear_with(state, tables, GearEffect.GEAR_DISCOUNT, NONE) if state.keeps_history else NONE
    while card != NONE:
        saved = min(price, tables.gear[card].action.amounts[Token.SUN])
        add_saving(state, card, saved)
        price -= saved
        card = next_gear_with(state, tables, GearEffect.GEAR_DISCOUNT, card)


@compiled
def note_token_paid(state: State, tables: PackedTables, token: int, icon: int) -> None:
    """Record the use of the gear card, if it takes one, that lets this token pay for this icon."""
    if state.keeps_history and token != Token.WILDLIFE and icon != Token.ANY:
        card = next_gear_with(state, tables, GearEffect.SUBSTITUTE, NONE)
        while card != NONE:
            if tables.gear[card].action.pay == token and tables.gear[card].instead_of == icon:
                acquisition_of(state, CardType.GEAR, card).uses.count += 1
                return
            card = next_gear_with(state, tables, GearEffect.SUBSTITUTE, card)
