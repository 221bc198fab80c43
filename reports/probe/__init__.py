"""The chapter on the probe: styles, restrictions, luck and finishes."""
