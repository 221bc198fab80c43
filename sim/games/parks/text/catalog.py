"""PARKS's cards, as its view shows them."""

from collections.abc import Mapping

from sim.core.components import Components, Row
from sim.core.text.catalog import Catalog, counts
from sim.games.parks.model.vocabulary import ICONS, TOKENS
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text import card_text

PRICE = (*ICONS, "any")


class ParksCatalog(Catalog):
    def __init__(self, components: Components) -> None:
        super().__init__(components)
        self.sites = self.of(components.rows(rows.SiteRow))
        self.campsites = self.of(components.rows(rows.CampsiteRow))
        self.parks = self.of(in_play.parks(components))
        self.gear = self.of(in_play.gear(components))
        self.canteens = self.of(in_play.canteens(components))
        self.years = self.of(in_play.years(components))
        self.seasons = self.of(in_play.seasons(components))
        self.park_numbers = {park: number for number, park in enumerate(self.parks)}
        self.gear_numbers = {gear: number for number, gear in enumerate(self.gear)}

    def extras(self, row: Row) -> Mapping[str, object]:
        tokens = {"tokens": counts(TOKENS, row.amounts)} if isinstance(row, rows.TokenRow) else {}
        match row:
            case rows.ParkRow():
                return {"cost": counts(PRICE, [*row.icons, row.any]), "text": card_text.park_text(row)}
            case rows.GearRow():
                site = self.table("sites")[row.site].name if row.site else ""
                return {**tokens, "text": card_text.gear_text(row, site)}
            case rows.CanteenRow():
                return {**tokens, "text": card_text.canteen_text(row)}
            case rows.YearRow():
                return {"text": card_text.year_text(row)}
            case _:
                return tokens
