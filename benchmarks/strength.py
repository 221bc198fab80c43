"""How well the strategies play: python -m benchmarks.strength [CONFIG_NAME...]"""

from benchmarks.matches import show_match
from benchmarks.support import chosen_configs

SMALL, LARGE = "mcts:rollouts=64", "mcts:rollouts=512"
MATCHES = [
    ("casual", "random", 8000),
    ("heuristic", "random", 8000),
    ("heuristic", "casual", 8000),
    ("heuristic", "heuristic", 8000),
]
SEARCH_MATCHES = [(SMALL, "heuristic"), (LARGE, SMALL), (LARGE, "heuristic")]
SEARCH_GAMES = {"dogpark4p": (1000, 1000, 200), "parks4p": (240,), "parks_nightfall4p": (240,)}
"""The games of each of those matches. In PARKS the larger search takes seconds a game, and is left out."""
BASELINES = {"dogpark4p": ["uct:rollouts=256", "mcts:rollouts=256,policy=random"]}
SOLO = {"dogpark4p": [("casual", 20_000), ("heuristic", 20_000), (SMALL, 1200), (LARGE, 800)]}

if __name__ == "__main__":
    for config in chosen_configs():
        for strategy, opponent, games in MATCHES:
            show_match(config, strategy, opponent, games)
        for (strategy, opponent), games in zip(SEARCH_MATCHES, SEARCH_GAMES[config], strict=False):
            show_match(config, strategy, opponent, games)
        for strategy in BASELINES.get(config, []):
            show_match(config, strategy, "heuristic", 400)
        for strategy, games in SOLO.get(config, []):
            show_match(config, strategy, None, games)
