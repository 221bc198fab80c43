"""The format of a run folder, for the code that writes one and the code that reads one."""
