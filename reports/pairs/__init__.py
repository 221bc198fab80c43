"""The chapter on what two cards are worth together."""
