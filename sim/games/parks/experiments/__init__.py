"""What search, card studies and tests do to a game of PARKS: resample it, fork it, edit it and check it."""
