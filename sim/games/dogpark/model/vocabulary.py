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
    NEXT_DOG_FREE = 12
    SPACE_AHEAD = 13
    OCCUPIED_SPACE_AHEAD = 14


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
    BEFORE_SPACE = 18
    """This is no word of the tables. An ability that takes another space's gains waits for it on a landing."""


class Where(IntEnum):
    """Where a dog must be for its ability to act."""

    ANYWHERE = 0
    LEAD = 1
    HOME = 2


class Measure(IntEnum):
    """What an ability counts, in `per` or `needs`. The words up to ANY mean resources assigned to the dog."""

    STICK = 0
    BALL = 1
    TREAT = 2
    TOY = 3
    ANY = 4
    ONCE = 5
    OWN_BREED = 6
    BREEDS = 7
    WALKED = 8
    NEVER_WALKED = 9
    # The Kennel's dogs, or those of one breed
    DOGS = 10
    OTHER_DOGS = 11
    LEAD_DOGS = 12
    OTHER_LEAD_DOGS = 13
    HOME_DOGS = 14
    WALKED_DOGS = 15
    UNWALKED_DOGS = 16
    KENNEL_WALKED = 17
    # In the order of RESOURCES
    STICKS_HELD = 18
    BALLS_HELD = 19
    TREATS_HELD = 20
    TOYS_HELD = 21
    RESOURCES_HELD = 22
    REPUTATION = 23
    LEAD_BREEDS = 24
    FIELD_DOGS = 25
    AWARDS = 26
    WALKERS_IN_PARK = 27
    WALKERS_HERE = 28
    LEFT_FIRST = 29
    LEFT_LAST = 30
    FIRST_PLAYER = 31
    ROUND = 32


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


class Pay(IntEnum):
    """The kinds of thing that the logs count in what a space or an ability pays."""

    REPUTATION = 0
    RESOURCES = 1
    ACTIONS = 2
    """These are Scouts and Swaps."""
    WALKED = 3


GAIN_TRIGGERS = (1 << When.GAIN) - 1
"""The set of triggers that are also gains: the resources, Reputation, Scouts and Swaps."""
ARRIVALS = 1 << When.ACQUIRED | 1 << When.PLACED
"""The set of triggers that concern only the dog that has just joined the Kennel or the Lead."""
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
