"""Rolls, the GM's calls for them, and loose dice."""
