"""The `mcts` strategy is information-set Monte Carlo tree search. It knows a game only through the contract."""
