"""What a run folder records of a game of Dog Park."""
