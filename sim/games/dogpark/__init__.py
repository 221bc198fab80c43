"""Dog Park. `game.py` fulfils the game contract; `flow.py` runs the phases, which have a file each."""
