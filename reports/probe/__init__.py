"""The chapter on styles, mechanics and luck."""
