"""The tables of card values, from forked games."""
