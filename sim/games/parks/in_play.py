"""Which rows of the tables are in play at this table. Compiled code knows a card by its place in these lists."""

from collections.abc import Iterable
from typing import TypeVar

from sim.core.components import Components
from sim.games.parks import rows

BOARD = "board"
"""The campsite tile that is always in play."""
FEWEST_PLAYERS = 2

Copied = TypeVar("Copied", rows.GearRow, rows.CanteenRow, rows.YearRow, rows.SeasonRow, rows.SiteRow)


def _copies(table: Iterable[Copied]) -> list[Copied]:
    return [row for row in table for _ in range(row.copies)]


def rules(components: Components) -> rows.RulesRow:
    return components.rules(rows.RulesRow)


def setup(components: Components) -> rows.SetupRow:
    found = next((row for row in components.rows(rows.SetupRow) if row.id == str(components.players)), None)
    return found or components.refuse(f"no row has the id {components.players}, for so many players. Add it.", "setups")


def parks(components: Components) -> list[rows.ParkRow]:
    return [row for row in components.rows(rows.ParkRow) if row.set == "base" or rules(components).nightfall_parks]


def gear(components: Components) -> list[rows.GearRow]:
    return _copies(components.rows(rows.GearRow))


def canteens(components: Components) -> list[rows.CanteenRow]:
    return _copies(components.rows(rows.CanteenRow))


def years(components: Components) -> list[rows.YearRow]:
    return _copies(row for row in components.rows(rows.YearRow) if row.set == rules(components).year_deck)


def seasons(components: Components) -> list[rows.SeasonRow]:
    return _copies(components.rows(rows.SeasonRow))


def sites(components: Components, kind: str) -> list[rows.SiteRow]:
    table = components.rows(rows.SiteRow)
    return _copies(row for row in table if row.kind == kind and components.players >= row.min_players)


def tiles(components: Components) -> dict[str, list[rows.CampsiteRow]]:
    """The sides of each campsite tile that could be in play, with the tiles that always are in front."""
    sides: dict[str, list[rows.CampsiteRow]] = {}
    for row in components.rows(rows.CampsiteRow):
        if rules(components).camping and components.players >= row.min_players:
            sides.setdefault(row.tile, []).append(row)
    return dict(sorted(sides.items(), key=lambda tile: not is_fixed(tile[1])))


def is_fixed(sides: list[rows.CampsiteRow]) -> bool:
    """The board, and a tile that a larger table adds."""
    return all(side.tile == BOARD or side.min_players > FEWEST_PLAYERS for side in sides)


def tile_counts(components: Components) -> tuple[int, int]:
    """How many tiles are always in play, and how many more are drawn."""
    fixed = sum(map(is_fixed, tiles(components).values()))
    return fixed, min(rules(components).campsite_tiles, len(tiles(components)) - fixed)
