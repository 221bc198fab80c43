"""The columns of the `solo_objectives` table. docs/reference/dogpark-tables.md explains them."""

from typing import ClassVar, Literal, Self

from pydantic import model_validator

from sim.core.components import Row
from sim.games.dogpark.tables.cells import Amount
from sim.games.dogpark.tables.conditions import BREED_COLUMNS, CONDITION_COLUMNS, all_needs
from sim.games.dogpark.tables.words import KNOWN_AT, Count, Fact


class SoloObjectiveRow(Row):
    """A Solo Objective. Its conditions are written as those of an ability at the end of the game."""

    table = "solo_objectives"
    refers_to: ClassVar = BREED_COLUMNS
    rare_columns = CONDITION_COLUMNS
    id: str
    name: str
    stars: Amount = 0
    any_resources: Amount = 0
    each_resource: Amount = 0
    walked: Amount = 0
    awards: Amount = 0
    outright: Amount = 0
    needs: Literal["", Fact, Count] = ""
    at_least: Amount = 0
    at_most: Amount | None = None
    breed: str = ""
    needs_2: Literal["", Fact, Count] = ""
    at_least_2: Amount = 0
    at_most_2: Amount | None = None
    breed_2: str = ""
    needs_3: Literal["", Fact, Count] = ""
    at_least_3: Amount = 0
    at_most_3: Amount | None = None
    breed_3: str = ""

    @model_validator(mode="after")
    def _check_conditions(self) -> Self:
        for need in all_needs(self):
            for fault in need.faults():
                raise ValueError(fault)
            if need.needs in KNOWN_AT:
                raise ValueError(
                    f'"{need.needs}" has no meaning at the end of the game, when a Solo Objective is judged. '
                    f"Change `needs{need.suffix}`."
                )
        return self
