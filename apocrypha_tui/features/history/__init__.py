"""The log: notes, undo, corrections, search and statistics."""
