"""The report of a comparison or a sweep."""
