"""The tables on conditions, which are cards that are dealt to the whole table."""
