"""This package fits a heuristic's weights to a game as it is configured, for `sim train`."""
