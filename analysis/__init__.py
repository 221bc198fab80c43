"""A run folder in, tables with intervals out. It knows no game, and executes nothing in the folder. Internal."""
