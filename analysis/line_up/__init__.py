"""The tables of the line-up's games: wins, seats, scores and what happened to each card."""
