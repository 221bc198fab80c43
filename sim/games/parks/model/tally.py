"""The score pad."""

from sim.core.datatypes.records import I32, Record


class Tally(Record):
    """One player's column of the score pad."""

    parks: I32
    years: I32
    photos: I32
    first: I32
    seat: I32


SCORE_PARTS = {"parks": "Parks", "years": "Year cards", "photos": "Photos", "first": "First player token"}
"""The label of each part of a score in the printed game, by its field in `Tally`."""
