"""Intervals, verdicts and ratings. Nothing here knows a game or a run folder."""
