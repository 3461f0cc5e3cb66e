"""The table as a whole: where the features are joined, and what a game fills in."""
