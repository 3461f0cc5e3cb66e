"""Keeping the cards in memory in step with their files."""
