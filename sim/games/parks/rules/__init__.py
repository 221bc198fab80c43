"""The rules of PARKS. `flow.py` leads through them in the order of play."""
