"""The tables of what cards are worth, from forked games. `intervals` explains how a card's interval is computed."""
