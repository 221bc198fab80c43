"""This package values cards: a game is forked, each card is put in, and play goes on."""
