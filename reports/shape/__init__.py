"""The chapter on the shape of a game."""
