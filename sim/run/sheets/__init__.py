"""Reads the sheets that `[components]` and `[add]` name, as people really save them."""
