"""The chapter on why a seat wins."""
