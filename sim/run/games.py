"""Lists the games. A game's code is imported only when it is asked for."""

from sim.own_packages import import_own
from strategies.contract import GameHeuristics

GAMES = {"dogpark": "strategies.dogpark.heuristics", "parks": "strategies.parks.heuristics"}


def load_game(name: str) -> GameHeuristics:
    """Import a game by its name in GAMES, and return it with its heuristics."""
    heuristics: GameHeuristics = import_own(GAMES[name]).HEURISTICS
    return heuristics
