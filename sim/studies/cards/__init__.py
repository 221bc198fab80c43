"""Card values: a game is forked, each card is put in, and play goes on."""
