"""The games, a folder each. Internal."""
