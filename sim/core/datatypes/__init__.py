"""The data types that compiled code is built from: records, bit sets, decks and random streams."""
