"""The Dog Park heuristic. It reads the columns of a card, never its id. Start reading at `heuristics.py`."""
