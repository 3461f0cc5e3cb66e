"""The ways to reach a table: the terminal app, SSH seats and the command line."""
