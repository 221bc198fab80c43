"""The PARKS heuristic. Start reading at `heuristics.py`."""
