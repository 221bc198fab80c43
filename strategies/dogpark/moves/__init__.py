"""How the heuristic rates each kind of move in Dog Park."""
