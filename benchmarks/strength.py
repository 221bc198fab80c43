"""How well the strategies play: python -m benchmarks.strength [CONFIG_NAME...]"""

from benchmarks.matches import show_match
from benchmarks.speed import chosen_configs

SMALL, LARGE = "mcts:rollouts=64", "mcts:rollouts=512"
MATCHES = [
    ("casual", "random", 8000),
    ("heuristic", "random", 8000),
    ("heuristic", "casual", 8000),
    ("heuristic", "heuristic", 8000),
    (SMALL, "heuristic", 400),
    (LARGE, SMALL, 200),
    (LARGE, "heuristic", 120),
]
SOLO = {"dogpark4p": [("casual", 20_000), ("heuristic", 20_000), (SMALL, 2000), (LARGE, 1200)]}

if __name__ == "__main__":
    for config in chosen_configs():
        for strategy, opponent, games in MATCHES:
            show_match(config, strategy, opponent, games)
        for strategy, games in SOLO.get(config, []):
            show_match(config, strategy, None, games)
