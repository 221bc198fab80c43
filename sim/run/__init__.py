"""From a config to a run folder: seating, the play loop, parallel work and Parquet. Internal."""
