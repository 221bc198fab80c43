"""The room in the engine's records. The components are checked against these before play."""

MAX_PARKS = 768
MAX_GEAR = 384
MAX_YEARS = 384
MAX_CANTEENS = 192
MAX_SEASON_CARDS = 127
MAX_SITES = 60
"""Rows of the table, and advanced tiles."""
MAX_CAMPSITES = 160
"""Sides of tiles."""

MAX_PLAYERS = 5
MAX_SEASONS = 8
MAX_HIKERS = 4
MAX_TRAIL = 30
MAX_SHOWN = 8
"""Face-up parks, and face-up gear cards."""
MAX_TILES = 8
"""Campsites in one game."""
MAX_CAPACITY = 10
MAX_YEARS_DRAWN = 8
MAX_WEATHER = 16
MAX_PARK_POINTS = 20
MAX_REPEAT = 10
MAX_COPY_PRICE = 10
MAX_AMOUNT = 99
"""Any one cost, gain, price or count."""
MAX_SUPPLY = 999

MAX_TASKS = 8
"""A chain of instants takes no more room than one: each is the last thing that its visit does."""
MAX_HISTORY = 8192
"""Cards taken in one game, and cards turned face up. Each card goes once, and only a campsite puts any back."""
