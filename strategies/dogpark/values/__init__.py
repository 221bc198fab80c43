"""What the heuristic takes each thing in Dog Park to be worth, in points."""
