"""The tables on the shape of a game: the score round by round, who leads, and how long play lasts."""
