"""The chapter on what cards are worth."""
