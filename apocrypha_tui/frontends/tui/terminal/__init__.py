"""The terminal itself: its input, its output, what it can show, and starting and ending in it."""
