"""The records and constants in which a game of PARKS is held."""
