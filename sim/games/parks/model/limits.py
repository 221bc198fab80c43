"""The sizes of the engine's records. The components are checked against these before play."""

MAX_PARKS = 768
MAX_GEAR = 384
MAX_YEARS = 384
MAX_CANTEENS = 192
MAX_SEASON_CARDS = 127
MAX_SITES = 60
"""The most rows of the table of sites, and the most advanced tiles."""
MAX_CAMPSITES = 160
"""The most sides of campsite tiles."""
MAX_PLACES = MAX_SITES + MAX_CAMPSITES

MAX_PLAYERS = 5
MAX_SEASONS = 8
MAX_HIKERS = 4
MAX_TRAIL = 30
MAX_SHOWN = 8
"""The most face-up parks, and the most face-up gear cards."""
MAX_TILES = 8
"""The most campsites in one game."""
MAX_CAPACITY = 10
MAX_YEARS_DRAWN = 8
MAX_WEATHER = 16
MAX_PARK_POINTS = 20
MAX_REPEAT = 10
MAX_COPY_PRICE = 10
MAX_AMOUNT = 99
"""The largest cost, gain, price or count."""
MAX_SUPPLY = 999

MAX_TASKS = 8
"""The most tasks that can wait. A chain of instants needs no more room than one, as each ends its visit."""
MAX_HISTORY = 8192
"""The most cards taken, or turned face up, in one game. Each card goes once, and only a campsite puts any back."""
