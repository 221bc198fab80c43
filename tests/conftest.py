import os

# Before Numba is first imported: every index and every narrow store in compiled code is checked.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
