"""The seats at each skill level, and the lead of the strongest level over the heuristic."""
