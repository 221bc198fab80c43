"""Writing a run folder, locking it and resuming it."""
