"""What a strategy written in Python sees of PARKS."""
