"""The file, the state and the rules. They know nothing of screens, files or the time."""
