"""The rules of Dog Park. `flow.py` leads through them in the order of play."""
