"""Finding a logged game in a run folder, and playing it again. docs/designers/replay.md is the manual."""
