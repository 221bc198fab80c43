"""The table of what two cards are worth together, beyond their separate values."""
