"""Two computers with one folder: `forks.py` finds a conflict, and `settling.py` settles it."""
