"""The game contract: what the runner, the strategies and the studies know of any game."""
