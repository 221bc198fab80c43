"""The events that the rules of PARKS report. `text/narrator.py` puts them into words."""

from enum import IntEnum, auto


class Event(IntEnum):
    """A moment of the game that the narrator tells apart from the move that led to it."""

    SETUP = auto()
    SEAT_EXTRAS = auto()
    TRAIL_LAID = auto()
    SEASON_START = auto()
    SEASON_END = auto()
    CLEARING_UP = auto()
    WEATHER = auto()
    TASK = auto()
    CANTEEN_FILLED = auto()
    SEASON_BONUS = auto()
    EXCHANGE_GAIN = auto()
    PARK_TOKENS = auto()
    GEAR_BONUS = auto()
