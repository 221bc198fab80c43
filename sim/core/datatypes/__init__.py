"""The data types that compiled code is built from: records, vectors, sets, decks and random streams."""
