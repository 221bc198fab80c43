"""The game's vocabulary. A member's name, in lower case, is the word that the tables and the logs use."""

from enum import IntEnum

ICONS = ("forest", "mountain", "sun", "water")
"""The tokens that a price can show as icons. Wildlife in a park's price is no icon."""
TOKENS = (*ICONS, "wildlife")
"""Every token, in the order in which a player holds them."""
ICON_KINDS = len(ICONS)
TOKEN_KINDS = len(TOKENS)
EVERY_ICON = (1 << ICON_KINDS) - 1
"""The set of all the icons."""

NONE = -1
"""Stands for no card, token or seat."""


class Token(IntEnum):
    """The tokens, which come first and so index a player's holding, and two words that can stand in their place."""

    FOREST = 0
    MOUNTAIN = 1
    SUN = 2
    WATER = 3
    WILDLIFE = 4
    ANY = 5
    CANTEEN = 6
    """This is used only as what triggers a Season's bonus."""


class Effect(IntEnum):
    """What an action does."""

    NOTHING = 0

    # Sites, canteens and campsites
    GAIN = 1
    TRADE = 2
    EXCHANGE = 3
    TRADE_OR_RESERVE = 4
    PHOTO = 5
    CANTEEN_OR_PHOTO = 6
    PARK_OR_GEAR = 7
    COPY = 8
    CANTEEN = 9
    EMPTY_CANTEENS = 10
    RESERVE_RELIGHT = 11
    YEAR_DRAW = 12
    SWAP_CARD = 13
    GEAR_REFRESH = 14

    # Parks' instants, beside GAIN, PHOTO and CANTEEN
    PARK = 15
    CAMERA = 16
    CAMP = 17
    YEAR = 18
    GEAR = 19

    # In no table
    TRAIL_END = 20
    RESERVE = 21
    PARK_PASS = 22
    NEW_CARD = 23


class GearEffect(IntEnum):
    """What a gear card does."""

    PARK_DISCOUNT = 0
    GEAR_DISCOUNT = 1
    SUBSTITUTE = 2
    SITE_SWAP = 3
    SITE_FILL = 4
    SITE_PHOTO = 5
    EXTRA_VISIT = 6
    REVISIT = 7


class SeasonEffect(IntEnum):
    """What a Season card does."""

    NOTHING = 0
    BONUS = 1
    PARK_TOKEN = 2
    PARK_DISCOUNT = 3
    GEAR_DISCOUNT = 4


class Counts(IntEnum):
    """What a Year card counts."""

    ICONS = 0
    BEST_ICONS = 1
    ICON_SETS = 2
    PARKS_WITH = 3
    PARKS_WORTH = 4
    VALUE_SETS = 5
    INSTANT_PARKS = 6
    GEAR_COST = 7
    PHOTOS = 8
    TOKENS_HELD = 9


class CardType(IntEnum):
    """The kinds of card in the `cards` log."""

    PARK = 0
    RESERVED = 1
    GEAR = 2
    CANTEEN = 3
    YEAR = 4


class HowAcquired(IntEnum):
    """How a seat came by a card, as the column `how` of the `cards` log says."""

    DEALT = 0
    DRAWN = 1
    BOUGHT = 2
    FREE = 3
    FACE_UP = 4
    RESERVED_FACE_UP = 5
    RESERVED_BLIND = 6


class Pay(IntEnum):
    """The kinds of thing that the logs count in what a site, a campsite or a gear card pays."""

    TOKENS = 0
    """These are all tokens but wildlife."""
    WILDLIFE = 1
    POINTS = 2
    """These are the points of photos and of visited parks."""
    CARDS = 3


CARD_KINDS = len(CardType)
TIERS = 2
"""The most scores that a Year card can offer."""


class StreamPurpose(IntEnum):
    """What is shuffled or rolled. Each has its own random stream, so that a change to one leaves the others alone."""

    PARKS = 0
    GEAR = 1
    CANTEENS = 2
    YEARS = 3
    SEASONS = 4
    ADVANCED_SITES = 5
    TRAILS = 6
    CAMPSITES = 7
