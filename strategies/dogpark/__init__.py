"""The Dog Park heuristic. It reads the columns of a card, never its id. `knowledge.py` is its front door."""
