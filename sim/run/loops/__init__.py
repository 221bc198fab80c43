"""The compiled loops that play games and forks of any game."""
