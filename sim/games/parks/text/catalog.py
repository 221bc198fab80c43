"""The cards of PARKS, as its narrator and its view show them."""

from collections.abc import Iterable, Mapping

from sim.core.components import Components, Row
from sim.core.text.catalog import Card, Catalog, counts
from sim.games.parks.model.card_sets import CardSet, members
from sim.games.parks.model.moves import TOP_CARD, MoveKind, first_of, kind_of
from sim.games.parks.model.vocabulary import ICONS, TOKENS
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text import card_text


class ParksCatalog(Catalog):
    """The decks of PARKS, each in the order of its card numbers."""

    def __init__(self, components: Components) -> None:
        super().__init__(components)
        self.sites = self.deck(components.rows(rows.SiteRow))
        self.campsites = self.deck(components.rows(rows.CampsiteRow))
        self.parks = self.deck(in_play.parks(components))
        self.gear = self.deck(in_play.gear(components))
        self.canteens = self.deck(in_play.canteens(components))
        self.years = self.deck(in_play.years(components))
        self.seasons = self.deck(in_play.seasons(components))
        self.park_numbers = {park: number for number, park in enumerate(self.parks)}
        self.gear_numbers = {gear: number for number, gear in enumerate(self.gear)}

    def card_of(self, move: int) -> Card | None:
        """Return the card or campsite that a move names, or None if it names none or takes the top of a deck."""
        match kind_of(move):
            case MoveKind.RESERVE | MoveKind.VISIT:
                deck = self.parks
            case MoveKind.BUY | MoveKind.TAKE_GEAR | MoveKind.GIVE_GEAR | MoveKind.SITE_SWAP:
                deck = self.gear
            case MoveKind.KEEP_YEAR | MoveKind.GIVE_YEAR | MoveKind.RETURN_YEAR:
                deck = self.years
            case MoveKind.FILL:
                deck = self.canteens
            case MoveKind.CAMP:
                deck = self.campsites
            case _:
                return None
        return None if first_of(move) == TOP_CARD else deck[first_of(move)]

    def extras(self, row: Row) -> Mapping[str, object]:
        tokens = {"tokens": counts(TOKENS, row.amounts)} if isinstance(row, rows.TokenRow) else {}
        match row:
            case rows.ParkRow():
                return {"cost": price_counts(row.icons, row.any, row.wildlife), "text": card_text.park_text(row)}
            case rows.GearRow():
                site = self.table("sites")[row.site].name if row.site else ""
                return {**tokens, "text": card_text.gear_text(row, site)}
            case rows.CanteenRow():
                return {**tokens, "text": card_text.action_text(row)}
            case rows.YearRow():
                return {"text": card_text.year_text(row)}
            case _:
                return tokens


def price_counts(icons: Iterable[int], any_icons: int, wildlife: int = 0) -> Mapping[str, int]:
    """Return a price as a view shows it. It has the key "wildlife" only if it asks for some."""
    keys = (*ICONS, "any", "wildlife") if wildlife else (*ICONS, "any")
    return counts(keys, (*icons, any_icons, wildlife))


def held(cards: CardSet, deck: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the cards of the deck that are in a set."""
    return tuple([deck[card] for card in members(cards)])
