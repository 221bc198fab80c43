"""What every game shares for putting its cards, positions and moves into words."""
