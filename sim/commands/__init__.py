"""The commands, as typed functions. The command line calls them, and those that play are also the Python API."""
