"""The list of games. A game's code is imported only when it is asked for."""

from sim.own_packages import import_own
from strategies.contract import Knowledge

GAMES = {"dogpark": "strategies.dogpark.knowledge", "parks": "strategies.parks.knowledge"}


def load_game(name: str) -> Knowledge:
    knowledge: Knowledge = import_own(GAMES[name]).KNOWLEDGE
    return knowledge
