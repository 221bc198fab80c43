"""What every game shares for showing a position to a strategy written in Python."""
