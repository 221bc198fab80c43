"""`sim train`: fitting a heuristic's weights to a game as it is configured."""
