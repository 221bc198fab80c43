"""The game contract: all that the runner, the strategies and the studies know of any game.

Start with `game.py`, which lists what a game provides. `engine.py` is the part that compiled code calls, and `forks.py`
is the part that values cards.
"""
