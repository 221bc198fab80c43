"""The game's vocabulary. A member's name, in lower case, is the word that the tables and the logs use."""

from enum import IntEnum

RESOURCES = ("stick", "ball", "treat", "toy")
RESOURCE_KINDS = len(RESOURCES)


class Gain(IntEnum):
    """What a space, a bonus or an ability gives. The resources come first, so they index a player's supply."""

    STICK = 0
    BALL = 1
    TREAT = 2
    TOY = 3
    REPUTATION = 4
    SCOUT = 5
    SWAP = 6
    ANY = 7
    FREE_LANDING = 8
    BLOCK = 9
    NOTHING = 10


class When(IntEnum):
    """The moment at which an ability acts."""

    NEVER = 0
    PLACED = 1
    GAIN = 2
    SCOUT = 3
    OCCUPIED = 4
    END = 5


class Per(IntEnum):
    """What an ability's amount is multiplied by. A resource means those assigned to the dog at the end."""

    STICK = 0
    BALL = 1
    TREAT = 2
    TOY = 3
    ONCE = 4
    OWN_BREED = 5
    BREEDS = 6
    WALKED = 7


class Effect(IntEnum):
    """What a Forecast does."""

    NONE = 0
    PARK_BONUS = 1
    HOME_TIME = 2
    NEXT_DOG_FREE = 3
    PLACED = 4
    ACQUIRED = 5
    UNWALKED_PENALTY = 6
    SWAP_WALKED = 7
    LEAD_SIZE = 8


class Counts(IntEnum):
    """What an Objective counts."""

    SAME_BREED = 0
    BREEDS = 1
    WALKED = 2
    WALKED_DOGS = 3
    AWARDS = 4


class Requirement(IntEnum):
    """The minimums of a Solo Objective."""

    ANY_RESOURCES = 0
    EACH_RESOURCE = 1
    WALKED = 2
    AWARDS = 3
    OUTRIGHT = 4


class How(IntEnum):
    """How a seat came by a card."""

    DEALT = 0
    OFFER = 1
    LEFTOVER = 2
    FREE = 3
    SWAP = 4


REQUIREMENTS = len(Requirement)
STAR_SCALES = ("rulebook", "online")
OBJECTIVE_DECKS = ("standard", "experienced")
OBJECTIVES_DEALT = len(OBJECTIVE_DECKS)
