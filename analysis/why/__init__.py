"""The tables on why a seat wins: where its points come from, what it takes, and when its lead opens."""
