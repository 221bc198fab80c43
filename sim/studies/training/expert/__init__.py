"""Trains the expert's network by self-play, for `sim train --expert`."""
