"""Two computers with one folder: noticing a conflict, and settling it."""
