"""What can take a seat: random play, a heuristic for each game, and a search that knows no game. Internal."""
