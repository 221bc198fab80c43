"""Reads a sheet of the scores that people made in playtests."""
