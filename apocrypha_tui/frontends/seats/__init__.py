"""The ways by which a player reaches a seat: SSH and the web."""
