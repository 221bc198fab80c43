"""The PARKS heuristic."""
