"""What a run folder records of a game of PARKS.

To add a column to a log, add a field to its row record in `export.py`, fill it there, and name it in `frames.py`. If
the final state does not hold the value, record it during play in `History` (model/state.py).
"""
