"""The sizes of the engine's records. The components are checked against these before play."""

from sim.core.compiler.vectors import I32_LANES
from sim.core.datatypes.deck import MAX_CARDS

MAX_DOGS = MAX_CARDS
MAX_FORECASTS = 127
MAX_OBJECTIVES = 127
MAX_LOCATION_CARDS = 256
MAX_BREEDS = I32_LANES
MAX_SPACES = 60
MAX_LEAVING_BONUSES = 8
MAX_STAR_BANDS = 16
MAX_DIE_FACES = 64

MAX_WALKERS = 6
MAX_ROUNDS = 8
MAX_KENNEL = I32_LANES
MAX_LEAD = 6
MAX_FIELD = 8
MAX_SCOUT_CARDS = 8
MAX_OFFER = 50
MAX_STEPS = 20
MAX_AMOUNT = 99
"""The largest cost, gain, price or count."""
MAX_ACTIONS = 5
"""The most Swaps or Scouts from one space, bonus or ability."""
MAX_SCORE = 9999
MAX_ROWS = 4
"""The most rows of one ability. A set of 64 bits can then hold every row of a Kennel."""
MAX_MOMENTS = 3
MAX_CONDITIONS = 3
"""These two are for one row."""
MAX_SHARED = 250
"""Where dogs compete for the supply at the end, at most this many resources of a kind are assigned."""
MAX_KEPT_BACK = 12
"""At the end, a player may keep this many of a kind from the dogs that would score them, or fewer, or all."""
MAX_ABILITY_DECISIONS = 120_000
"""The most decisions that abilities could ask for in one game. The log of moves has room for these and the rest."""
MAX_HISTORY = 16_384
"""The most dogs that can be recruited and swapped for in one game."""
