"""The tables of a comparison or a sweep."""
