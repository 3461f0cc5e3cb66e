"""The parts of the GM's notebook."""
