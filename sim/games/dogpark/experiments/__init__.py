"""What search, card studies and tests do to a game of Dog Park: resample it, fork it, edit it and check it."""
