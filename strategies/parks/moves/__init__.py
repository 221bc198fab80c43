"""These modules rate each kind of move in PARKS."""
