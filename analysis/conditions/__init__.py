"""The tables on cards that are dealt to the whole table."""
