"""The game's vocabulary. A member's name, in lower case, is the word that the tables and the logs use."""

from enum import IntEnum

RESOURCES = ("stick", "ball", "treat", "toy")
"""The resources, in the order in which a player's supply holds them."""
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
    WALKED = 11


class When(IntEnum):
    """The moment at which an ability acts. A set of triggers holds moments, and below them resources and Reputation."""

    NEVER = 0
    SCOUT = Gain.SCOUT
    SWAP = Gain.SWAP
    GAIN = 7
    ROUND_START = 8
    ACQUIRED = 9
    SELECTION = 10
    PLACED = 11
    SET_OUT = 12
    LANDING = 13
    OCCUPIED = 14
    LEAVE = 15
    HOME_TIME = 16
    END = 17


class Where(IntEnum):
    """Where a dog must be for its ability to act."""

    ANYWHERE = 0
    LEAD = 1
    HOME = 2


class Measure(IntEnum):
    """What an ability counts, in `per` or `needs`. A resource means those assigned to the dog at the end."""

    STICK = 0
    BALL = 1
    TREAT = 2
    TOY = 3
    ONCE = 4
    OWN_BREED = 5
    BREEDS = 6
    WALKED = 7
    NEVER_WALKED = 8
    # The Kennel's dogs, or those of one breed
    DOGS = 9
    OTHER_DOGS = 10
    LEAD_DOGS = 11
    OTHER_LEAD_DOGS = 12
    HOME_DOGS = 13
    WALKED_DOGS = 14
    UNWALKED_DOGS = 15
    KENNEL_WALKED = 16
    # In the order of RESOURCES
    STICKS_HELD = 17
    BALLS_HELD = 18
    TREATS_HELD = 19
    TOYS_HELD = 20
    RESOURCES_HELD = 21
    REPUTATION = 22
    LEAD_BREEDS = 23
    FIELD_DOGS = 24
    AWARDS = 25
    WALKERS_IN_PARK = 26
    WALKERS_HERE = 27
    LEFT_FIRST = 28
    LEFT_LAST = 29
    FIRST_PLAYER = 30
    ROUND = 31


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


class HowAcquired(IntEnum):
    """How a seat came by a card, as the column `how` of the `cards` log says."""

    DEALT = 0
    OFFER = 1
    LEFTOVER = 2
    FREE = 3
    SWAP = 4


GAIN_TRIGGERS = (1 << When.GAIN) - 1
"""The set of triggers that are also gains: the resources, Reputation, Scouts and Swaps."""
REQUIREMENTS = len(Requirement)
STAR_SCALES = ("rulebook", "online")
"""The scales on which a solo win is rated."""
OBJECTIVE_DECKS = ("standard", "experienced")
OBJECTIVES_DEALT = len(OBJECTIVE_DECKS)
"""How many Objectives each player is dealt: one from each deck."""


class StreamPurpose(IntEnum):
    """What is shuffled or rolled. Each has its own random stream, so that a change to one leaves the others alone."""

    DOGS = 0
    DIE = 1
    FORECASTS = 2
    AWARDS = 3
    LOCATION_CARDS = 4
    OBJECTIVES = 5


class CardType(IntEnum):
    """The kinds of card in the `cards` log."""

    DOG = 0
    OBJECTIVE = 1
