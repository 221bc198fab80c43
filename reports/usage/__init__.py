"""The chapter on what gets used."""
