"""The cards, moves and positions of Dog Park, in words."""
