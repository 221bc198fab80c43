"""The score pad."""

from typing import Annotated

from sim.core.datatypes.records import I32, Array, Flag, Record
from sim.games.dogpark.model.limits import MAX_KENNEL


class Tally(Record):
    """One player's column of the score pad."""

    track: I32
    dogs: I32
    awards: I32
    objective: I32
    resources: I32
    seat: I32
    total: I32

    by_dog: Annotated[Array[I32], MAX_KENNEL]
    awards_won: I32
    awards_outright: I32
    best_award: I32
    objective_met: Flag
    missed: I32
    """The set of solo requirements not met. The Solo Objective's conditions are numbered after them."""
    shortfall: I32
    """By how much the solo requirements were missed, in all."""


SCORE_PARTS = {
    "track": "Reputation track",
    "dogs": "Dogs' abilities",
    "awards": "Breed Expert awards",
    "objective": "Objective",
    "resources": "Spare resources",
}
"""The label of each part of a score in the printed game, by its field in `Tally`."""


REQUIREMENT_LABELS = {
    "any_resources": "Resources in all",
    "each_resource": "Each resource",
    "walked": "Walked tokens",
    "awards": "Awards",
    "outright": "Outright awards",
}
"""The label of each `Requirement` of a Solo Objective, in their order."""
