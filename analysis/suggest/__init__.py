"""The tables of a search for edits."""
