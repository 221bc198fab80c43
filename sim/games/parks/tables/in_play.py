"""Which rows of the tables are in play at this table. Compiled code knows a card by its place in these lists."""

from sim.core.components import Components
from sim.core.components.copies import each_copy, shared_copies
from sim.games.parks.tables import rows

BOARD = "board"
"""The id of the campsite tile that is always in play."""
FEWEST_PLAYERS = 2


def rules(components: Components) -> rows.RulesRow:
    """Return the rule numbers in force."""
    return components.rules(rows.RulesRow)


def setup(components: Components) -> rows.SetupRow:
    """Return the setup for this number of players."""
    found = next((row for row in components.rows(rows.SetupRow) if row.id == str(components.players)), None)
    return found or components.refuse(f"no row has the id {components.players}, for so many players. Add it.", "setups")


def parks(components: Components) -> list[rows.ParkRow]:
    """Return the park deck, with a row for each copy."""
    has_nightfall = rules(components).nightfall_parks
    return each_copy(row for row in components.rows(rows.ParkRow) if row.set != "nightfall" or has_nightfall)


def gear(components: Components) -> list[rows.GearRow]:
    """Return the gear deck, with a row for each copy."""
    return each_copy(components.rows(rows.GearRow))


def canteens(components: Components) -> list[rows.CanteenRow]:
    """Return the canteen deck, with a row for each copy."""
    return each_copy(components.rows(rows.CanteenRow))


def years(components: Components) -> list[rows.YearRow]:
    """Return the Year deck, with a row for each copy. A designer's own set joins whichever printed deck is in play."""
    left_out = "nightfall" if rules(components).year_deck == "base" else "base"
    return each_copy(row for row in components.rows(rows.YearRow) if row.set != left_out)


def seasons(components: Components) -> list[rows.SeasonRow]:
    """Return the Season deck, with a row for each copy."""
    return each_copy(components.rows(rows.SeasonRow))


def sites(components: Components, kind: str) -> list[rows.SiteRow]:
    """Return the basic or the advanced sites for this number of players, with a row for each copy."""
    table = components.rows(rows.SiteRow)
    return each_copy(row for row in table if row.kind == kind and components.players >= row.min_players)


def all_tiles(components: Components) -> dict[str, list[rows.CampsiteRow]]:
    """Return the sides of each campsite tile, whether it could be in play or not."""
    sides: dict[str, list[rows.CampsiteRow]] = {}
    for row in components.rows(rows.CampsiteRow):
        sides.setdefault(row.tile, []).append(row)
    return sides


def tiles(components: Components) -> dict[str, list[rows.CampsiteRow]]:
    """Return the sides of each tile that could be in play, with the tiles that always are in front.

    A tile's further copies have a number after its name.
    """
    sides: dict[str, list[rows.CampsiteRow]] = {}
    copies = {tile: shared_copies(own) for tile, own in all_tiles(components).items()}
    for row in components.rows(rows.CampsiteRow):
        if rules(components).camping and components.players >= row.min_players:
            for copy in range(copies[row.tile]):
                sides.setdefault(f"{row.tile} (copy {copy + 1})" if copy else row.tile, []).append(row)
    return dict(sorted(sides.items(), key=lambda tile: not is_fixed(tile[1])))


def is_fixed(sides: list[rows.CampsiteRow]) -> bool:
    """Say whether a tile is always in play, as the board is, and a tile that a larger table adds."""
    return all(side.tile == BOARD or side.min_players > FEWEST_PLAYERS for side in sides)


def tile_counts(components: Components) -> tuple[int, int]:
    """Return how many tiles are always in play, and how many more are drawn."""
    fixed = sum(map(is_fixed, tiles(components).values()))
    return fixed, min(rules(components).campsite_tiles, len(tiles(components)) - fixed)
