"""The cards of Dog Park, as its narrator and its view show them."""

from collections.abc import Mapping

from sim.core.components import Components, Row
from sim.core.text.catalog import Catalog, counts
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.ability_row import OWN_BREED
from sim.games.dogpark.text import card_text
from sim.games.dogpark.text.ability_text import ability_text


class DogParkCatalog(Catalog):
    """The decks of Dog Park, each in the order of its card numbers."""

    def __init__(self, components: Components) -> None:
        super().__init__(components)
        self._abilities = {row.id: row for row in components.rows(rows.AbilityRow)}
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
                return {"text": card_text.solo_objective_text(row)}
            case _:
                return {}

    def _ability(self, dog: rows.DogRow) -> Mapping[str, object]:
        """Return the dog's ability and its text, with its own resources and breed in place of `card` and `own`."""
        if not dog.ability:
            return {"ability": None, "text": ""}
        ability = self._abilities[dog.ability]
        trigger = dog.trigger if ability.trigger == "card" else ability.trigger
        gives = dog.gain if ability.gives == "card" else ability.gives
        breed = dog.breed if ability.breed == OWN_BREED else ability.breed
        card = self.card(ability, trigger=trigger, gives=gives, breed=breed, where=ability.place)
        return {"ability": card, "text": ability_text(ability, dog, self.breed_names)}
