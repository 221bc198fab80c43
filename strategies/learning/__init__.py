"""The learned player, `expert`: a small network that corrects the heuristic's ratings. Nothing here knows a game."""
