"""The cards of Dog Park, as its narrator and its view show them."""

from collections.abc import Mapping

from sim.core.components import Components, Row
from sim.core.text.catalog import Card, Catalog, counts
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.conditions import BREED_COLUMNS, SUFFIXES
from sim.games.dogpark.tables.words import OWN_BREED
from sim.games.dogpark.text import card_text
from sim.games.dogpark.text.ability_text import ability_text
from sim.games.dogpark.text.condition_text import solo_conditions


class DogParkCatalog(Catalog):
    """The decks of Dog Park, each in the order of its card numbers."""

    def __init__(self, components: Components) -> None:
        super().__init__(components)
        self._abilities = in_play.ability_rows(components)
        self.breed_names = {row.id: row.name for row in components.rows(rows.BreedRow)}
        self.dogs = self.deck(in_play.dogs(components))
        self.forecasts = self.deck(in_play.forecasts(components))
        self.objectives = self.deck(in_play.objectives(components))
        self.solo_objectives = self.deck(in_play.solo_objectives(components))
        self.leaving_bonuses = self.deck(in_play.leaving_bonuses(components))
        self.breeds = components.ids(rows.BreedRow)
        self.location_cards = in_play.location_deck(components)
        self.places = dict(enumerate(components.ids(rows.SpaceRow))) | {ENTRANCE: "entrance", EXIT: "exit"}

    def extras(self, row: Row) -> Mapping[str, object]:
        players = self.components.players
        match row:
            case rows.DogRow():
                return {"cost": counts(RESOURCES, (getattr(row, kind) for kind in RESOURCES)), **self._ability(row)}
            case rows.ObjectiveRow():
                return {"need": row.need_with(players), "text": card_text.objective_text(row, players)}
            case rows.SoloObjectiveRow():
                conditions = [text for _, text in solo_conditions(row, self.breed_names)]
                return {"text": card_text.solo_objective_text(row, conditions)}
            case _:
                return {}

    def _ability(self, dog: rows.DogRow) -> Mapping[str, object]:
        """Return the dog's ability, all of its rows, and its text."""
        if not dog.ability:
            return {"ability": None, "ability_rows": (), "text": ""}
        ability = self._abilities[dog.ability]
        cards = tuple(self._ability_row(row, dog) for row in ability)
        return {"ability": cards[0], "ability_rows": cards, "text": ability_text(ability, dog, self.breed_names)}

    def _ability_row(self, row: rows.AbilityRow, dog: rows.DogRow) -> Card:
        """Return one row of a dog's ability, with the dog's own resources and breed in place of `card` and `own`."""
        own = dict.fromkeys(("trigger", "per", *(f"needs{suffix}" for suffix in SUFFIXES)), ("card", str(dog.trigger)))
        own |= {"gives": ("card", dog.gain)} | dict.fromkeys(BREED_COLUMNS, (OWN_BREED, dog.breed))
        changed = {column: meaning for column, (word, meaning) in own.items() if getattr(row, column) == word}
        return self.card(row, where=row.place, **changed)
