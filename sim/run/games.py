"""The list of games. A game's code is imported only when it is asked for."""

from importlib import import_module

from strategies.contract import Knowledge

GAMES = {"dogpark": "strategies.dogpark.knowledge", "parks": "strategies.parks.knowledge"}


def load_game(name: str) -> Knowledge:
    knowledge: Knowledge = import_module(GAMES[name]).KNOWLEDGE
    return knowledge
