"""Playing games in parallel: on threads, in processes or on a cluster."""
