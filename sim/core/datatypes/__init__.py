"""The data types that compiled code is built from: records, bit sets, decks, random streams and maths."""
