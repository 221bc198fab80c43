"""The cards, moves and positions of PARKS, in words."""
