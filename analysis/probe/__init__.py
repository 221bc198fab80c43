"""The tables of a probe: styles, restrictions, luck and finishes."""
