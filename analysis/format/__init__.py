"""The format of a run folder, for the code that writes one and the code that reads one.

`layout` names the files. `manifest`, `about` and a module for each study declare what the JSON files hold. `run` opens
a whole folder for reading. The writer is in `sim/run/storage`.
"""
