"""Running totals of a player's gear and visited parks, which save the rules from going through every card."""

from sim.core.compiler import compiled
from sim.core.datatypes.bits import only
from sim.games.parks.model.card_sets import CardSet, next_card
from sim.games.parks.model.packed_tables import Gear, PackedTables, Park
from sim.games.parks.model.state import GearTotals, ParkTotals, Player
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, Effect, GearEffect, Token


@compiled
def update_gear_totals(player: Player, tables: PackedTables) -> None:
    """Work out a player's gear totals afresh, as is needed after giving a card up."""
    gear_totals = GearTotals()
    sum_gear(player.gear, tables, gear_totals)
    player.gear_totals = gear_totals


@compiled
def sum_gear(owned: CardSet, tables: PackedTables, gear_totals: GearTotals) -> None:
    """Add a set of gear cards to blank totals."""
    card = NONE
    for _ in range(owned.count):
        card = next_card(owned, card)
        add_gear_to_totals(gear_totals, tables.gear[card])


@compiled
def add_gear_to_totals(gear_totals: GearTotals, gear: Gear) -> None:
    """Add one gear card's effect to the totals."""
    gear_totals.cost += gear.cost
    if gear.effect == GearEffect.PARK_DISCOUNT:
        for icon in range(ICON_KINDS):
            gear_totals.park_discount[icon] += gear.action.amounts[icon]
    elif gear.effect == GearEffect.GEAR_DISCOUNT:
        gear_totals.gear_discount += gear.action.amounts[Token.SUN]
    elif gear.effect == GearEffect.SUBSTITUTE:
        gear_totals.substitutes[gear.instead_of] |= only(gear.action.pay)
        gear_totals.has_substitutes = True
    elif gear.effect == GearEffect.EXTRA_VISIT:
        gear_totals.extra_visit = True
    elif gear.effect == GearEffect.REVISIT:
        gear_totals.revisit = True
    else:
        gear_totals.sites |= only(gear.site)


@compiled
def add_park_to_totals(park_totals: ParkTotals, park: Park) -> None:
    """Add a visited park to the totals."""
    park_totals.points += park.points
    park_totals.worth[park.points] += 1
    park_totals.instants += park.instant.effect != Effect.NOTHING
    for icon in range(ICON_KINDS):
        park_totals.icons[icon] += park.icons[icon]
        park_totals.showing[icon] += park.icons[icon] > 0
