"""What the heuristic takes each thing in PARKS to be worth, in points."""
