"""The chapter on the seats at each skill level."""
