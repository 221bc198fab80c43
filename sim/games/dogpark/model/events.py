"""The events that the rules of Dog Park report. `text/narrator.py` puts them into words."""

from enum import IntEnum, auto


class Event(IntEnum):
    """A moment of the game that the narrator tells apart from the move that led to it. Comments list its details."""

    SETUP = auto()
    SEAT_EXTRAS = auto()
    STEP_BEGUN = auto()
    OFFERS_REVEALED = auto()  # Field slot, winning Offer
    RECRUITED = auto()  # seat, HowAcquired
    FORECAST = auto()
    ABILITY = auto()  # Kennel slot
    FREE_DOG = auto()
    SITTING_OUT = auto()
    LANDED = auto()  # whether the space is occupied, whether it is free to use
    LANDING_PAID = auto()
    AUTO_WALKER_ROLLED = auto()
    LAST_WALKER_PENALTY = auto()  # seat, Reputation due
    DOGS_COME_HOME = auto()
    UNWALKED_PENALTY = auto()  # seat, Reputation due
