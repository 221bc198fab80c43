"""The chapter on the ladder."""
