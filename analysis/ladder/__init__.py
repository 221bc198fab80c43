"""The tables of a ladder."""
