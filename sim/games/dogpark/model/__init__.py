"""The records and constants in which a game of Dog Park is held."""
