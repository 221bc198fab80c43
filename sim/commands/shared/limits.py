"""Limits and defaults that the command line shows in its help. This module imports nothing, so help stays fast."""

MAX_JOBS = 1024
DEFAULT_TOP, MAX_TOP = 6, 200
"""The number of cards that `sim suggest` repairs."""
DEFAULT_TRAINING_GAMES = 500_000
DEFAULT_EXPERT_GAMES = 200_000
DEFAULT_VARIED = 0.2
"""The share of an expert's training games that are played in random editions of the game."""
