"""The Dog Park heuristic. It reads the columns of a card, never its id. `rate.py` is its front door."""
