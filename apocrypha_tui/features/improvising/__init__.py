"""Asking chance: names, sparks, the oracle and random tables."""
