"""Comparisons and sweeps: several forms of one game, played on the same deals."""
