"""Lists the built-in games. A game's code is imported only when it is asked for."""

from sim.own_packages import import_own
from strategies.contract import GameHeuristics

GAMES = {"dogpark": "strategies.dogpark.heuristics", "parks": "strategies.parks.heuristics"}


def built_in_name(written: str) -> str | None:
    """Return the name in GAMES that a config's `game` means, or None if it names a game of the designer's own."""
    return name if (name := written.replace("-", "")) in GAMES else None


def load_game(name: str) -> GameHeuristics:
    """Import a game by its name in GAMES, and return it with its heuristics."""
    heuristics: GameHeuristics = import_own(GAMES[name]).HEURISTICS
    return heuristics
