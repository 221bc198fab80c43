"""What the commands share: checking arguments, locking a run's folder, and playing with progress."""
